"""The address that a phone is sent to, and its QR code."""

import io
import ipaddress

import ifaddr

# Containers, virtual machines and tunnels, which no phone on the Wi-Fi can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tap", "wg", "tailscale", "zt")


def network_address() -> str | None:
    """This machine's likeliest address on the local network. Nothing is sent to find it."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.name.startswith(_VIRTUAL) or "virtual" in adapter.nice_name.lower()
        for address in (ipaddress.IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                wired = not adapter.name.startswith("wl")
                ranked.append((virtual, not address.is_private, wired, str(address)))
    return min(ranked)[-1] if ranked else None


class Invitation:
    def __init__(self, port: int, secret: str) -> None:
        self._port, self._secret = port, secret
        self.url: str | None = None  # None while there is no network

    def look_for_network(self) -> None:
        address = network_address()
        # After the #, the secret is in no request line, history of a proxy or Referer.
        self.url = address and f"http://{address}:{self._port}/phone#{self._secret}"

    def qr_code(self) -> bytes | None:
        import segno

        if not self.url:
            return None
        svg = io.BytesIO()
        segno.make_qr(self.url, error="l").save(svg, kind="svg", border=3, light="#fff", omitsize=True)
        return svg.getvalue()
