"""Human judgment: reading it, collecting it, and holding the metrics to it."""
