"""A language model as judge, on a server that the user names. Only client.py sends anything."""
