"""Kowah's built-in bots."""
