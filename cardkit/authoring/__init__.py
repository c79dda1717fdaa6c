"""Writing a game: the class to subclass, and the checks that help its author."""
