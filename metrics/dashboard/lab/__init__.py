"""The views of the Failure cases page."""
