"""Scripts that make the bundled corpora. Run them with `python -m samples.make [NAME ...]`."""
