"""The web screen and phone page, the LCD and the terminal."""
