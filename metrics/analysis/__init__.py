"""What is computed from rows of statistics: intervals, tests, curves and breakdowns."""
