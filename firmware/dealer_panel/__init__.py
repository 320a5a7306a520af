"""The panel's logic. It is handed a board and the time, so CPython can run it too."""
