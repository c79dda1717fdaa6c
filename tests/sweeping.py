import pytest


def only(chosen, among):
    """Every case as a parameter, of which those not chosen run only with `--sweep`."""
    assert all(each in among for each in chosen)
    return [
        pytest.param(
            *(each if isinstance(each, tuple) else [each]),
            marks=[pytest.mark.sweep] * (each not in chosen),
        )
        for each in among
    ]


def usually_on(host):
    """For a test that takes `app_url`. The other host is left to `--sweep`."""
    return pytest.mark.parametrize("app_url", only([host], ["voila", "site"]), indirect=True)
