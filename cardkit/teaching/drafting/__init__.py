"""A first draft of a game's course, from its rules alone."""
