"""What is kept in the data folder: the journal, its backup, and the history read from them."""
