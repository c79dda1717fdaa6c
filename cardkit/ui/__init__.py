"""Drawing and widgets. Python renders the HTML; a thin script shows it."""
