"""The table in a terminal, for SSH and for those who like keys."""
