"""Uploads, pasted text and their preview, and the corpus that they become."""
