"""The views of the Agreement and Rate pages."""
