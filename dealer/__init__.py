"""A Raspberry Pi that deals Oicho-Kabu with real playing cards.

The command line and its files are the public interface, with the modules that docs/architecture.md lists.
"""

import logging

# Without a handler, Python would print warnings over the table.
logging.getLogger(__name__).addHandler(logging.NullHandler())
