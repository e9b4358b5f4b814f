"""Reads plain text: tokens, n-grams, sentences, stems, synonyms, numbers and languages."""
