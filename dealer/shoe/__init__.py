"""Getting a known card into a hand: from the shoe, or shown to a webcam."""
