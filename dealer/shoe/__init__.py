"""Getting a known card out of the shoe and into a hand."""

import logging

# A misfeed is ordinary play: it belongs in the log file, not on the terminal.
logging.getLogger(__name__).addHandler(logging.NullHandler())
