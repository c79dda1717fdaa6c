"""Putting a site into its folder. Only what an earlier build put there is ever replaced."""

import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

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


def check_git(files: Iterable[str], out: Path) -> None:
    """A site that git would take only a part of works here, and then fails once it is published."""
    if not shutil.which("git"):
        return
    tops = {"".join(name.partition("/")[:2]) for name in files} | {RECORD}
    rules = _ignoring_rules(
        [f"{out.resolve() / each}{'/' * each.endswith('/')}" for each in tops], out
    )
    if len(rules) == len(tops):
        print(f"Git ignores all of {out}. To publish it through git, name another folder.")
    elif rules:
        path, rule = min(rules.items())
        raise CardkitError(
            f"Git would leave {Path(path).name} out of the site, because of {rule}. "
            "Change that line, or build into a folder outside this repository."
        )


def _ignoring_rules(paths: list[str], out: Path) -> dict[str, str]:
    """For each path that git ignores, the rule that says so."""
    here = next(each for each in (out.resolve(), *out.resolve().parents) if each.exists())

    def git(*words: str, given: str = "") -> subprocess.CompletedProcess[str]:
        command = ["git", "-C", str(here), *words]
        return subprocess.run(command, input=given, capture_output=True, encoding="utf-8")

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        where = []
        if git("rev-parse").returncode:  # not a repository yet, but it may become one
            git("init", "--bare", scratch)
            where = [f"--git-dir={scratch}", "--work-tree=."]
        found = git(*where, "check-ignore", "-vz", "--stdin", given="\0".join(paths)).stdout
    fields = iter(found.split("\0"))
    return {
        path: f"“{rule}” in {file}, line {line}"
        for file, line, rule, path in zip(*[fields] * 4, strict=False)
        if not rule.startswith("!")
    }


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
        for folder in (out / each for each in Path(name).parents[:-1]):
            if not any(folder.iterdir()):
                folder.rmdir()
    record.write_text("\n".join(sorted(files)), "utf-8")
