"""The row of tools under a table."""

from collections.abc import Callable, Iterator, Mapping

from .markup import Child, Html, button, join, tag

FIRST = {"hint": "Hint", "rules": "Rules", "new": "New game"}
MORE = {
    "log": "Log",
    "timeline": "Timeline",
    "memory": "Memory aid",
    "odds": "Odds",
    "scores": "Scores",
    "speed": "Speed",
    "share": "Share",
}
TITLES = {**FIRST, **MORE, "review": "Review"}


def tools(
    drawer: str, can_open: Callable[[str], bool], can_undo: bool, more: bool, extra: Child
) -> Html:
    """`drawer` is the one that is open, and `extra` goes at the end of the second row."""

    def openers(names: Mapping[str, str]) -> Iterator[Html]:
        for name, label in names.items():
            expanded = str(name == drawer).lower()
            yield button(
                label, "drawer", name, "quiet", aria_expanded=expanded, disabled=not can_open(name)
            )

    undo = button("Undo", "undo", kind="quiet", disabled=not can_undo, data_repeat=True)
    unfold = button("More", "more", kind="quiet", aria_expanded=str(more).lower())
    return join(
        tag("div.ck-tools", undo, openers(FIRST), unfold, data_key="tools"),
        more and tag("div.ck-tools", openers(MORE), extra, data_key="more tools"),
    )


def drawer(name: str, contents: Child) -> Html:
    inside = tag("h2", TITLES[name]), contents
    return tag(
        "div.ck-box.ck-drawer", inside, role="group", aria_label=TITLES[name], data_key="drawer"
    )
