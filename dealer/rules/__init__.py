"""The game itself. Pure: no I/O, clock or random numbers."""
