"""Metrics for questions with a right answer: a phrase, a number or a JSON object."""

FAMILY = "Answers"
