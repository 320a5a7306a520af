"""A Raspberry Pi that deals Oicho-Kabu with real playing cards.

The command line and its files are the public interface; every module here is internal.
"""
