"""Drawn cards, for the simulator and for training."""
