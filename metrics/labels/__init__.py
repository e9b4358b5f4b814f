"""Scores for output that is not free text: classes, tags, spans and numbers."""
