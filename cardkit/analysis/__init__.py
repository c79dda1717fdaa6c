"""Asking what if: simulation, advice, exact odds and review."""
