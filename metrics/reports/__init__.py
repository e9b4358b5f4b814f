"""An evaluation as sheets, charts, HTML and LaTeX."""
