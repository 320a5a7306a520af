"""One small driver for each part."""
