"""The moves in a share code. What is here for a released version must not change."""

import json
import re
import string
import zlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..engine import PACK, Card, Kit, Move
from .codes import COMMON, as_letters, damaged, unsqueeze
from .reading import MOST_BYTES, Fields, too_big
from .resources import SEEDS_FOLDER

CODE_PREFIX, CODE_VERSION = "ck", 1
BLOCK = 128  # moves that are spelt once and for all, so that a long game's code costs no more
# These games have a short spelling, which numbers their kinds of move.
_KINDS = {
    SEEDS_FOLDER / "dwala": ("swap", "ready", "play", "flip", "pickup"),
    SEEDS_FOLDER / "kowah": ("draw", "take", "discard", "claim"),
}
_LETTERS = dict(zip(PACK, string.ascii_letters, strict=True))
_CARDS = dict(zip(string.ascii_letters, PACK, strict=True))


class Trail(NamedTuple):
    """A game's first moves, spelt so that more can follow.

    Most games' are a deflated list in JSON, so that an edited game refuses what no longer fits.
    """

    moves: int = 0
    spelt: str = ""
    size: int = 0  # of the JSON so far
    window: bytes = COMMON  # its last part, which deflate may point back at
    left_over: bytes = b""  # letters are made of five bytes at a time

    def plus(self, kit: Kit, moves: Sequence[Move], is_last: bool = False) -> "Trail":
        count = self.moves + len(moves)
        if kinds := _short_kinds(kit):
            return Trail(count, self.spelt + "".join(_token(move, kinds) for move in moves))
        if not count:
            return self
        listed = json.dumps(list(map(str, moves)), separators=(",", ":"), ensure_ascii=False)
        start = "," * bool(moves) if self.moves else "["
        text = (start + listed[1:-1] + "]" * is_last).encode()
        if (size := self.size + len(text)) > MOST_BYTES:  # the code would not open
            raise too_big(MOST_BYTES)
        deflate = zlib.compressobj(9, wbits=-15, zdict=self.window)
        packed = self.left_over + deflate.compress(text)
        packed += deflate.flush(zlib.Z_FINISH if is_last else zlib.Z_SYNC_FLUSH)
        whole = len(packed) if is_last else len(packed) // 5 * 5
        return Trail(count, self.spelt + as_letters(packed[:whole]), size, text, packed[whole:])


def write_trail(kit: Kit, moves: Sequence[Move]) -> str:
    return Trail().plus(kit, moves, is_last=True).spelt


def read_trail(kit: Kit, spelt: str) -> list[Any]:
    if not (kinds := _short_kinds(kit)):
        return Fields({"moves": unsqueeze(spelt) if spelt else []}, ["moves"]).items("moves", 10**6)
    token = re.compile(f"([0-{len(kinds) - 1}])([a-zA-Z]*)(?:9([a-zA-Z]+))?(8*)")
    if token.sub("", spelt):
        raise damaged()
    return [
        Move(
            kinds[int(kind)],
            tuple(_CARDS[c] for c in cards),
            ("checki", *map(_CARDS.get, laid)) if laid else (len(slot),) if slot else (),
        )
        for kind, cards, laid, slot in token.findall(spelt)
    ]


def _short_kinds(kit: Kit) -> tuple[str, ...]:
    return () if kit.changed or not kit.game.folder else _KINDS.get(kit.game.folder, ())


def _token(move: Move, kinds: tuple[str, ...]) -> str:
    """A digit for the kind, a letter a card, 9 before laid cards, and a number as so many 8s."""
    after = "9" + _letters(move.checki) if move.checki else "8" * sum(move.extras)
    return f"{kinds.index(move.kind)}{_letters(move.cards)}{after}"


def _letters(cards: Iterable[Card]) -> str:
    return "".join(map(_LETTERS.__getitem__, cards))
