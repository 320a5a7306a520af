"""Getting a known card out of the shoe and into a hand."""
