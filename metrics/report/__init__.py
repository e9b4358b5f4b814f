"""Results as tables, charts and files, shared by the dashboard and the command line."""
