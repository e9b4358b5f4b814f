"""File formats: each turns bytes or text into rows or records."""
