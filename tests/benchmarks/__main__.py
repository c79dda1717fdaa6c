"""`python -m tests.benchmarks [PART ...]` prints the tables of docs/development.md."""

from argparse import ArgumentParser
from importlib import import_module

from .timing import machine

# Each is a module here, with a main().
PARTS = (
    "speed",
    "simulation",
    "strength",
    "own_games",
    "outsiders",
    "league",
    "advice",
    "coach",
    "table",
    "arrival",
    "site",
    "returning",
)

parser = ArgumentParser(prog="python -m tests.benchmarks")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: speed)")
parts = parser.parse_args().parts or ["speed"]
if unknown := set(parts) - set(PARTS):
    parser.error(f"choose from {', '.join(PARTS)}, not {', '.join(sorted(unknown))}")
print(machine())
for part in parts:
    import_module(f".{part}", __package__).main()
