"""The command line, and everything that serves the notebooks."""
