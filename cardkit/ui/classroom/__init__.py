"""A live class: the teacher's view, and the pages that it sends pupils to."""
