"""Run the notebooks again and store their outputs: `python -m tests.notebooks [NAME...]`.

Running it twice changes nothing. nbval then checks that the stored outputs are still true.
"""

import argparse
from pathlib import Path

import nbformat

from cardkit.app.outputs import store_outputs

FOLDER = Path(__file__).parents[1] / "notebooks"
STARTER = FOLDER.parent / "seeds/starter"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    store_outputs(notebook, path.parent)
    nbformat.write(notebook, path)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.notebooks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="such as index; all by default")
    every = {path.stem: path for path in [*FOLDER.glob("*.ipynb"), *STARTER.glob("*.ipynb")]}
    names = [Path(name).stem for name in parser.parse_args().names]
    if missing := [name for name in names if name not in every]:
        parser.error(f"no such notebook: {', '.join(missing)}")
    for path in map(every.get, names or sorted(every)):
        refresh(path)
        print(f"Stored {path.name}")


if __name__ == "__main__":
    main()
