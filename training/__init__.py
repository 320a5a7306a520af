"""Makes the reader's two nets from drawn pictures. Run `python -m training`."""
