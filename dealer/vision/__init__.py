"""Frame in, cards out."""
