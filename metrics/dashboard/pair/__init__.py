"""One segment scored as it is typed, on Compare and Failure cases."""
