"""Other people's scripts, from their npm packages. packages.toml pins each by its checksum."""

import gzip
import hashlib
import json
import os
import platform
import re
import shutil
import ssl
import sys
import tarfile
import tomllib
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import suppress
from http.client import HTTPException
from io import BytesIO
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import urlopen

import certifi
from platformdirs import user_cache_path

from cardkit import CardkitError
from cardkit.formats.reading import read_file

USUAL_REGISTRY = "https://registry.npmjs.org"
PATIENCE = 30  # seconds with nothing arriving
MOST_BYTES = 60_000_000
FOLDER = "third-party"  # in the site
_DENO = "@deno/"


class Package(NamedTuple):
    name: str
    version: str
    integrity: str
    files: list[str]  # the first is its script
    gzipped: Sequence[str] = ()
    for_editor: bool = False

    @property
    def folder(self) -> str:
        """As `npm pack` names it."""
        return f"{self.name.lstrip('@').replace('/', '-')}-{self.version}"

    def address(self, file: str) -> str:
        """In the site. Some hosts do not know that `.mjs` is a script."""
        name = Path(file).name.replace(".mjs", ".js") + ".bin" * (file in self.gzipped)
        return f"{FOLDER}/{self.folder}/{name}"

    @property
    def script(self) -> str:
        return self.address(self.files[0])

    def fits(self, archive: bytes) -> bool:
        return self.integrity == f"sha512-{b64encode(hashlib.sha512(archive).digest()).decode()}"


def pinned() -> dict[str, Package]:
    pins = tomllib.loads(Path(__file__).with_name("packages.toml").read_text("utf-8"))
    return {name: Package(name, **keys) for name, keys in pins.items()}


def files(local: Path | None) -> Iterator[tuple[str, bytes]]:
    """Each file's address in the site, and its contents."""
    for package in (each for name, each in pinned().items() if not name.startswith(_DENO)):
        for name, contents in _unpacked(package, local):
            if name == "pyodide-lock.json":  # it lists packages that we lack
                contents = json.dumps(json.loads(contents) | {"packages": {}}).encode()
            is_packed = name in package.gzipped
            yield (
                package.address(name),
                gzip.compress(contents, 7, mtime=0) if is_packed else contents,
            )


def deno(folder: Path, local: Path | None) -> Path:
    """The program, unpacked into that folder."""
    if package := pinned().get(_DENO + system()):
        ((name, contents),) = _unpacked(package, local)
        (program := folder / name).write_bytes(contents)
        program.chmod(0o700)
        return program
    if installed := shutil.which("deno"):
        return Path(installed)
    raise CardkitError(f"Building a site on {system()} needs Deno. Install it, and try again.")


def system() -> str:
    """As Deno's packages are named."""
    machine = platform.machine().lower()
    processor = {"x86_64": "x64", "amd64": "x64", "aarch64": "arm64"}.get(machine, machine)
    libc = f"-{platform.libc_ver()[0] or 'musl'}" if sys.platform == "linux" else ""
    return f"{sys.platform}-{processor}{libc}"


def _unpacked(package: Package, local: Path | None) -> Iterator[tuple[str, bytes]]:
    archive = _from_folder(package, local) if local else _from_cache(package)
    with tarfile.open(fileobj=BytesIO(archive), mode="r|gz") as opened:
        for member in opened:
            if (name := member.name.removeprefix("package/")) in package.files:
                file = opened.extractfile(member)
                assert file
                yield name, file.read()


def cache() -> Path:
    return user_cache_path("cardkit", appauthor=False) / "npm"


def _from_folder(package: Package, folder: Path) -> bytes:
    path, mend = folder / f"{package.folder}.tgz", f"npm pack {package.name}@{package.version}"
    if not path.is_file():
        raise CardkitError(f"{path} is missing. `{mend}` makes it.")
    if not package.fits(archive := path.read_bytes()):
        raise CardkitError(f"{path} does not have the right checksum. `{mend}` makes it afresh.")
    return archive


def _from_cache(package: Package) -> bytes:
    with suppress(CardkitError, OSError):
        return _from_folder(package, cache())
    print(f"Fetching {package.name} {package.version}")
    archive = _download(package)
    with suppress(OSError):  # with no cache, the next build is only slower
        cache().mkdir(parents=True, exist_ok=True)
        (cache() / f"{package.folder}.tgz").write_bytes(archive)
    return archive


def _download(package: Package) -> bytes:
    base, name = registry(package.name), package.name
    host = urlsplit(base).netloc.rpartition("@")[2] or base  # with no password
    try:
        url = f"{base}/{name}/-/{name.rpartition('/')[2]}-{package.version}.tgz"
        with urlopen(url, timeout=PATIENCE, context=trust()) as reply:
            archive: bytes = reply.read(MOST_BYTES)
    except (OSError, ValueError, HTTPException) as error:
        raise CardkitError(
            f"Cannot fetch {name} from {host}: {getattr(error, 'reason', type(error).__name__)}. "
            "Check the connection and npm's registry setting, or name a copy with --packages."
        ) from error
    if not package.fits(archive):
        raise CardkitError(
            f"{name} from {host} does not have the right checksum, so it is not used."
        )
    return archive


def trust() -> ssl.SSLContext:
    """The system's certificates, and certifi's too: python.org's Python for macOS has none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def registry(name: str) -> str:
    """As npm would choose it: by the environment, this folder's .npmrc, or the user's."""
    prefix, variables = "npm_config_", {key.lower(): value for key, value in os.environ.items()}
    users = Path(variables.get(f"{prefix}userconfig") or Path.home() / ".npmrc")
    settings = _npmrc(users) | _npmrc(Path(".npmrc"))
    settings |= {
        k.removeprefix(prefix): v for k, v in variables.items() if k.startswith(prefix) and v
    }
    of_scope = settings.get(f"{name.partition('/')[0]}:registry")
    return (of_scope or settings.get("registry") or USUAL_REGISTRY).rstrip("/")


def _npmrc(path: Path) -> dict[str, str]:
    text = os.path.expandvars(read_file(path)) if path.is_file() else ""
    found = (
        re.match(r"""\s*([@\w:.-]+)\s*=\s*["']?([^\s"';]+)""", line) for line in text.splitlines()
    )
    return {each[1]: each[2] for each in found if each}
