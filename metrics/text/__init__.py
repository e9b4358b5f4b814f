"""Tokenisers, n-gram matching, stems and synonyms."""
