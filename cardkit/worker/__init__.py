"""Runs a notebook with no Jupyter: in a static site's web worker, and as that site is built."""
