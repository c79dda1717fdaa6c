"""Where the `cardkit` command begins.

It is installed outside the package, as `_cardkit_launch`, to run before any other import.
"""

import os
import sys


def main() -> int:
    # A pupil's random.py in a folder on PYTHONPATH must not stand in for Python's own.
    if added := os.environ.get("PYTHONPATH"):
        folders = {os.path.abspath(each) for each in added.split(os.pathsep)}  # noqa: PTH100
        sys.path.sort(key=lambda folder: folder in folders)

    from cardkit.app import cli

    return cli.main()
