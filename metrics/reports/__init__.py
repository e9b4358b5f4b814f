"""Results as sheets, files, charts, HTML and LaTeX."""
