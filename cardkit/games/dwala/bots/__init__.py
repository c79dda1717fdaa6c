"""Dwala's built-in bots."""
