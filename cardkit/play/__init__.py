"""What it takes to play any game: a deal with its players, a table to press, and bots."""
