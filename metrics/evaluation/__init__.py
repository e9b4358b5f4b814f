"""What is computed from rows of statistics: the verdict, intervals, tests and curves."""
