"""What every widget is built from. It knows of no table, lesson or lab."""
