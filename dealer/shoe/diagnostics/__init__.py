"""Bringing a new shoe to life: `doctor` tests its parts and `calibrate` measures them."""
