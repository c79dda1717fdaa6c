from cardkit.app.hosted import configure

configure(get_config(), folder="notebooks/")  # noqa: F821
