"""Lines on the wire: `$`, words, `*`, the CRC-32 of the words in hex, a newline."""

from binascii import crc32

LONGEST = 200


def _checksum(body):
    return f"{crc32(body) & 0xFFFFFFFF:08x}".encode()


def pack(*words):
    body = " ".join([str(word) for word in words]).encode()
    return b"$" + body + b"*" + _checksum(body) + b"\n"


class Reader:
    def __init__(self):
        self._rest = b""

    def feed(self, data):
        """The words of each sound line that `data` completes. All else is junk."""
        lines = (self._rest + data).split(b"\n")
        self._rest = lines.pop()[-LONGEST:]
        found = []
        for line in lines:
            start, end = line.rfind(b"$"), line.rfind(b"*")
            body = line[start + 1 : end]
            if 0 <= start < end - 1 and line[end + 1 : end + 9] == _checksum(body) and max(body) < 128:
                found.append(body.decode().split(" "))
        return found
