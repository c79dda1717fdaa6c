"""A table that people share from their own devices."""
