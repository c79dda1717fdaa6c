"""Kowah, a draw-and-discard game from Java: call checki, then get your last card."""
