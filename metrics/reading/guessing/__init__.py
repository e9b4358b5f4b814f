"""The guesses that fill in a ReadSpec. `reading.suggesting` makes them in turn."""
