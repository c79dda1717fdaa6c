"""Sentences with fields, and the language that they are worded in."""
