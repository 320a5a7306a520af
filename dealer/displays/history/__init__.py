"""Past games in words, as JSON, and for a spreadsheet."""
