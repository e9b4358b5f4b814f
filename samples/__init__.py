"""The bundled examples, and in `make` the scripts that produce the generated ones."""
