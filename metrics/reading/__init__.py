"""From a file's bytes to a Table, and from tables to a Corpus."""
