"""The views of the Corpus and Corpus size pages."""
