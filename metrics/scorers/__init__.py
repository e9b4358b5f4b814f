"""The metrics, in a folder for each kind."""
