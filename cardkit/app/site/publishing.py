"""Putting a site into its folder. Only what an earlier build put there is ever replaced."""

import shutil
from pathlib import Path

from cardkit import CardkitError

RECORD = ".cardkit-site"  # lists what builds have put in the folder
_INCOMING = ".cardkit-incoming"


def check(out: Path) -> None:
    """A folder with only hidden things in it, such as a fresh clone, counts as empty."""
    if out.exists() and not out.is_dir():
        raise CardkitError(f"{out} is a file. Name a folder for the site.")
    others = [path for path in out.glob("*") if not path.name.startswith(".")]
    if others and not (out / RECORD).is_file():
        raise CardkitError(
            f"{out} holds other things, such as {min(others).name}. Name a new or an empty folder."
        )


def put(files: dict[str, bytes], out: Path) -> None:
    """In their order, and the old ones go last. So whoever visits meanwhile finds a site."""
    record, incoming = out / RECORD, out / _INCOMING
    listed = set(record.read_text("utf-8").splitlines()) if record.exists() else set()
    before = {
        name for path in out.rglob("*") if (name := path.relative_to(out).as_posix()) in listed
    }
    for name in files.keys() - before:
        if (out / name).exists() and (out / name).read_bytes() != files[name]:
            raise CardkitError(f"{out / name} is in the way, and cardkit did not make it.")
    try:
        incoming.mkdir(parents=True, exist_ok=True)
        for number, contents in enumerate(files.values()):
            (incoming / str(number)).write_bytes(contents)
        record.write_text("\n".join(sorted(before | files.keys())), "utf-8")
        for number, name in enumerate(files):
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            (incoming / str(number)).replace(out / name)
    finally:
        shutil.rmtree(incoming, ignore_errors=True)
    for name in before - files.keys():
        (out / name).unlink()
        if not any((out / name).parent.iterdir()):
            (out / name).parent.rmdir()
    record.write_text("\n".join(sorted(files)), "utf-8")
