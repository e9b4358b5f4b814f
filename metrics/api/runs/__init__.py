"""A corpus as the user saved it: its files, how they are read, its settings and the user's marks."""
