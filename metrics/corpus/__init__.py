"""The corpus, the readers that make one, and checks on it."""
