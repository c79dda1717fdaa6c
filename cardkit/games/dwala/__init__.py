"""Dwala, a shedding game: whoever is left holding cards is the Dwala King."""
