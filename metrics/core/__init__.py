"""The corpus, how it was read, and the limits on its size."""
