"""The game on the panel's 20x4 LCD."""
