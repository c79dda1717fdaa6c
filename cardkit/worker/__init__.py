"""Runs a notebook with no Jupyter: in the Pyodide of a static site, and of its build."""
