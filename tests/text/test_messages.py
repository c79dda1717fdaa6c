"""An error is a template and its fields, worded for whoever reads it."""

import ast
import pickle
import re
from itertools import pairwise
from pathlib import Path
from string import Formatter

import pytest

import cardkit
from cardkit import CardkitError, IllegalMove
from cardkit.engine.cards import Card, card
from cardkit.engine.errors import at, worded
from cardkit.text.wording import HIDDEN, Message, Reader
from tests.playing import position

EIGHT = "2S 2H 4S 4H 6S 6H 8S 8H"


def raised(action, *arguments, **keys):
    with pytest.raises(CardkitError) as caught:
        action(*arguments, **keys)
    return caught.value


def bad_checki(checki, name="Ben"):
    caller = {"name": name, "hand": "3H 3H 3D 5S 5H 5D", "checki": checki}
    seats = {"name": "Ana", "hand": EIGHT}, caller
    return raised(position, "kowah", *seats, stock="*", hidden="7H", version=2)


def cards_in(field):
    if isinstance(field, Message):
        field = tuple(field.fields.values())
    if isinstance(field, tuple):
        return [each for part in field for each in cards_in(part)]
    return [field] if isinstance(field, Card) else []


def test_a_refusal_keeps_its_fields_even_in_another_process():
    refusal = raised(position("dwala", "3H 4S", "4H").play, "play 3H 4S")
    for each in refusal, pickle.loads(pickle.dumps(refusal)):
        problem = each.message.fields["problem"]
        assert problem.template == "{cards} are not all the same rank"
        assert problem.fields == {"cards": (card("3H"), card("4S"))}
        assert each.args == (str(refusal),) and each.rule == "D7"


def test_one_error_is_worded_for_each_reader():
    error, names = bad_checki("QC 7H"), ("Ana", "Ben")
    assert str(error).startswith("Ben’s checki: Q♣ and 7♥ are not a pair.")
    assert worded(error, Reader(names, 0)) == str(error)
    assert worded(error, Reader(names, 1)).startswith("Your checki: Q♣ and 7♥ are not a pair.")


def test_a_hidden_card_is_in_no_field():
    assert cards_in(bad_checki("QC 7H").message) == [card("QC"), card("7H")]
    error = bad_checki("QC ?")
    assert error.message.fields["cards"] is HIDDEN
    assert cards_in(error.message) == []


@pytest.mark.parametrize("name", ["{cards}", "{", "{0.x}}"])
def test_braces_in_a_name_are_only_text(name):
    assert str(bad_checki("QC 7H", name)).startswith(f"{name}’s checki: Q♣")
    assert str(bad_checki("QC 1X", name)).startswith(f"{name}’s checki: Unknown card")


def test_plain_text_is_no_template():
    assert IllegalMove("No {way}", "X1").args == ("No {way}",)
    with pytest.raises(CardkitError) as caught, at("{here}"):
        raise CardkitError("any text with {braces}")
    assert str(caught.value) == "{here}: any text with {braces}"


def test_a_field_cannot_make_an_error_long_or_unprintable():
    error = CardkitError("Not {this}.", this="\0" * 5000)
    for text in str(error), worded(error, Reader(("Ana",), 0)):
        assert len(text) == 1000 and text.isprintable()


# Which argument is the template, for each function that takes one with its fields.
TEMPLATE_AT = dict.fromkeys(["CardkitError", "IllegalMove", "Broken", "Message", "error", "tr"], 0)
TEMPLATE_AT |= {"refuse": 1, "wrong": 1, "fault": 2}
ABOUT_A_SEAT = {"who", "whose", "names"}


def calls():
    package = Path(cardkit.__file__).parent
    for path in package.rglob("*.py"):
        if path.relative_to(package).parts[0] == "app":
            continue
        tree = ast.parse(path.read_text("utf-8"))
        for node in ast.walk(tree):
            put_templates_in_place(getattr(node, "body", None))
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and node.args:
                name = ast.unparse(node.func)
                if not name.endswith("log.error"):
                    yield f"{path.name}:{node.lineno}", name.rpartition(".")[2], node


def put_templates_in_place(block):
    """Of `said = N_("…")` and then `tr(said, …)`, so that its fields are checked too."""
    for before, statement in pairwise(block if isinstance(block, list) else ()):
        match before:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("N_"), [template])):
                for call in (each for each in ast.walk(statement) if isinstance(each, ast.Call)):
                    call.args = [template if getattr(a, "id", "") == name else a for a in call.args]


def is_glued(node):
    if isinstance(node, ast.IfExp):
        return is_glued(node.body) or is_glued(node.orelse)
    if isinstance(node, ast.Call):
        return getattr(node.func, "attr", "") in ("format", "join", "say")
    return isinstance(node, ast.JoinedStr | ast.BinOp)


def test_templates_are_literal_and_get_their_fields():
    checked = 0
    for where, name, call in calls():
        if name in ("at", "unknown", "failed"):
            assert not is_glued(call.args[0]), where
        if TEMPLATE_AT.get(name, 99) >= len(call.args):  # or another function of that name
            continue
        template = call.args[TEMPLATE_AT[name]]
        assert not is_glued(template), where
        if not isinstance(template, ast.Constant):
            continue
        checked += 1
        if given := {keyword.arg for keyword in call.keywords}:
            wanted = {field for _, field, _, _ in Formatter().parse(template.value) if field}
            assert wanted - ABOUT_A_SEAT == given - ABOUT_A_SEAT, where
            if wanted & ABOUT_A_SEAT and name != "error":  # Kowah's `error` adds the seat
                assert {"who", "names"} <= given, where
        else:
            assert not re.search(r"{\w+(:,)?}|{{", template.value), where
    assert checked > 200
