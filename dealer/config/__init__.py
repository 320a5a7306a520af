"""Settings, house rules and the presets."""
