"""The pyramid method, and its metric with ticks from a model."""
