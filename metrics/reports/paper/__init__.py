"""What a paper needs: a table of results, a methods paragraph and their BibTeX."""
