"""The page on which a rule is invented, played, measured and shared."""
