"""Build the app as a static site, whose Python runs in the visitor's browser."""
