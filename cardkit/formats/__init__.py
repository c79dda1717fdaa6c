"""Reading and writing what people keep: scenario files, rulebooks and codes."""
