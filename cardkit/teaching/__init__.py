"""Exercises, the courses they make up, and a learner's progress through them."""
