"""The error that people are meant to read."""


class DealerError(Exception):
    """Bad input or trouble in the world. The message is one line that names the cause."""
