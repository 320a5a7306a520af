"""Odds, hints and bots."""
