"""The failure lab: cases that fool metrics, broken sentences, and other libraries on the same text."""
