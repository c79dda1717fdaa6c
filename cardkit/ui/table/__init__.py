"""The card table: live, as a page for whole games, and as a still picture."""
