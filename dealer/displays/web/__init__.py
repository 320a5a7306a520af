"""The table screen and the phone page."""
