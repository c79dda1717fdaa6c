"""The teacher's tools: links, printouts, and the results of a class."""
