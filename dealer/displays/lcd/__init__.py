"""The game on the panel's 20x4 LCD."""

from dealer.displays.lcd.display import LcdDisplay

__all__ = ["LcdDisplay"]
