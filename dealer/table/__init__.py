"""The one loop that owns the game: prompts, commands, menu, journal."""
