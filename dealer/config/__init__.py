"""The files that people write: settings, house rules and records of rounds."""
