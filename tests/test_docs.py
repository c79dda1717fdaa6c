"""The docs against the product."""

import re
from pathlib import Path

import pytest

import cardkit
from cardkit import parts
from cardkit.authoring.register import kit_for
from tests.playing import CLASSES, inside

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/api.md"])
def test_the_python_examples_run(page):
    names = {}
    for example in examples(page, "python"):
        exec(example, names)
        assert names.pop("game").moves


def test_the_example_of_a_part_gives_its_tip(registered):
    first, *_, last = examples("docs/own-game.md", "python")
    exec(first + last, names := {})
    game = names["TaughtEights"].at({"You": "8C 5H", "Ben": "2S 3S"}, pile="5D", stock="*")
    (tip,) = parts.Tutor.of(inside(game).kit).tips(game.view(0))
    assert str(tip.words) == "Play 5♥, and save any eight."


def test_the_scenario_example_loads():
    (example,) = examples("docs/formats.md", "toml")
    assert "play JH" in map(str, cardkit.loads(example).legal_moves())


def test_every_public_name_and_house_rule_is_documented():
    names = [
        *cardkit.__all__,
        *cardkit.pages.__all__,
        *cardkit.lab.__all__,
        *cardkit.lesson.__all__,
        *(name for name in dir(parts) if not name.startswith("_")),
    ]
    names += [name for name in dir(cardkit.Dwala) if not name.startswith("_")]
    names += [key for game in CLASSES.values() for key in kit_for(game).house_rules._fields]
    docs = "\n".join(page.read_text("utf-8") for page in PAGES)
    assert [name for name in names if not re.search(rf"`[\w.]*\b{name}\b", docs)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_work_in_windows_powershell_too(page):
    commands = "".join(examples(page, "sh")).splitlines()
    assert [line for line in commands if "&&" in line or "||" in line] == []
