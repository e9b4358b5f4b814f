"""Metrics that compare words and characters, and need no model."""
