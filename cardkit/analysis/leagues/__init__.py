"""A league of bots. docs/league.md describes it."""
