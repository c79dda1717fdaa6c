"""Dwala, a shedding game: whoever is left holding cards is the Dwala King."""

from .rules import Dwala

__all__ = ["Dwala"]
