"""Measurements, each beside a peer or on public data. Run them as `python -m benchmarks.NAME`."""
