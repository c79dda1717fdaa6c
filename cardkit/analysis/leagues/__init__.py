"""A league of bots. docs/what-if.md describes it."""
