"""Languages other than English: their catalogues, and the texts that go in them."""
