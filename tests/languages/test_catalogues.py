"""The template, the Indonesian, and a teacher's own catalogue with whatever is wrong in it."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import mistune
import pytest

import cardkit
from cardkit.app import cli
from cardkit.authoring import material
from cardkit.classroom.tables import NoSuchTable
from cardkit.formats.resources import folder
from cardkit.languages import catalogue, choosing, faults, markdown, sources, template
from cardkit.text.language import ENGLISH, Language, current, number, speaking
from cardkit.text.wording import how_many, tr
from tests import pseudo as made_up

OURS = folder("seeds") / "languages"
HOW = "Run: uv run cardkit translate seeds/languages/"
POLISH = "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"
PLAYS = 'msgid "{who} plays {cards}"\nmsgstr "{who} nyelehake {cards}"'


@pytest.fixture(autouse=True)
def mine(tmp_path, monkeypatch):
    """A teacher's folder, and English again afterwards."""
    monkeypatch.setenv(material.FOLDER, str(tmp_path))
    with speaking(ENGLISH):
        yield tmp_path


def po(folder, *entries, name="jv.po", plurals="nplurals=1; plural=0;"):
    header = f'msgid ""\nmsgstr "Plural-Forms: {plurals}\\n"'
    (path := folder / name).write_text("\n\n".join([header, *entries]) + "\n", "utf-8")
    return path


def test_every_kind_of_error_that_a_pupil_may_meet_is_looked_for():
    kinds = {each.__name__ for each in (NoSuchTable, *cardkit.CardkitError.__subclasses__())}
    # One has a single sentence of its own, and the other is for whoever writes a game.
    assert kinds - sources._TEMPLATES_AT.keys() <= {"Unavailable", "Broken"}


def test_the_template_is_up_to_date():
    fresh = template.as_bytes(template.template()).decode().splitlines()
    assert (OURS / "cardkit.pot").read_text("utf-8").splitlines() == fresh, f"{HOW}cardkit.pot"


def test_indonesian_has_every_message_that_a_pupil_reads_and_no_other():
    found = faults.check(OURS / "id.po")
    assert (found.broken, found.missing, found.outdated) == ([], [], []), f"{HOW}id.po"
    assert found.total > 2000
    assert "no native speaker" in found.language.note


def test_the_same_english_is_never_both_a_plural_and_a_plain_text():
    texts = [text for path in template._sources() for text in template.texts_in(path)]
    plurals = {english[0] for english, _ in texts if not isinstance(english, str)}
    assert plurals & {english for english, _ in texts} == set()


def test_english_needs_no_catalogue_whatever_the_computers_own_language():
    program = "import sys, cardkit; print(cardkit.Kowah(seed=1).play('draw')[0], *sys.modules)"
    indonesian = dict.fromkeys(["LANG", "LANGUAGE", "LC_ALL"], "id_ID.UTF-8") | {"PYTHONUTF8": "1"}
    said = subprocess.check_output(
        [sys.executable, "-c", program], env=indonesian, encoding="utf-8"
    )
    assert said.startswith("You draw") and "babel" not in said


@pytest.mark.parametrize("asked", ["id", "ID", "id-ID", "id_ID", " id."])
def test_python_speaks_a_language_when_asked_and_writes_the_same_notation(asked):
    def played():
        game = cardkit.Kowah(seed=1)
        return str(game.play("draw")[0]), (game.code(), game.position(), str(game.legal_moves()))

    english, stored = played()
    cardkit.set_language(asked)
    assert played()[0].startswith("Kamu menarik") and played()[1] == stored
    assert (number(22100.5, ",.1f"), how_many(1000)) == ("22.100,5", "1.000 kartu")
    cardkit.set_language("en")
    assert played()[0] == english


def test_an_unknown_language_is_named_and_changes_nothing():
    with pytest.raises(cardkit.CardkitError, match=r'Unknown language "klingon".*en, id'):
        cardkit.set_language("klingon")
    assert current() is ENGLISH


def test_one_file_adds_a_language_and_the_rest_stays_english(mine):
    cardkit.set_language(po(mine, PLAYS, '#, fuzzy\nmsgid "Cancel"\nmsgstr "Unsure"'))
    assert tr("{who} plays {cards}") == "{who} nyelehake {cards}"
    assert (tr("Cancel"), tr("Rules")) == ("Cancel", "Rules")
    assert choosing.names() == {"en": "English", "id": "Bahasa Indonesia", "jv": "Jawa"}


def test_the_first_sample_of_a_catalogue_opens_whole(mine):
    path = shutil.copy(Path(__file__).parents[1] / "samples/language-1.po", mine / "jv.po")
    found = faults.check(path)
    assert (found.language.name, found.broken, found.outdated) == ("Basa Jawa", [], [])
    cardkit.set_language("jv")
    assert (how_many(2), tr("Cancel")) == ("2 kertu", "Cancel")
    assert tr("{who} plays {cards}") == "{who} nyèlèhaké {cards}"
    heading = markdown.in_language("# Dwala 1: Which card fits?", current())
    assert mistune.html(heading).strip() == "<h1>Dwala 1: Kertu endi sing cocog?</h1>"


def test_a_teachers_file_corrects_ours_and_is_read_again_when_saved(mine):
    for word in "Peraturan", "Tata cara":
        po(mine, f'msgid "Rules"\nmsgstr "{word}"', name="id.po")
        cardkit.set_language("id")
        assert (tr("Rules"), tr("Cancel")) == (word, "Batal")


def test_a_language_has_as_many_plural_forms_as_it_needs(mine):
    forms = "\n".join(f'msgstr[{n}] "{each}"' for n, each in enumerate(["karta", "{count} karty"]))
    entry = f'msgid "{{count}} card"\nmsgid_plural "{{count}} cards"\n{forms}'
    cardkit.set_language(
        po(mine, entry + '\nmsgstr[2] "{count} kart"', name="pl.po", plurals=POLISH)
    )
    assert [how_many(n) for n in (1, 3, 12, 22)] == ["karta", "3 karty", "12 kart", "22 karty"]
    cardkit.set_language(po(mine, entry, name="pl.po", plurals=POLISH))
    assert how_many(12) == "12 cards"


@pytest.mark.parametrize(
    ("translation", "named"),
    [
        ('"{sapa} nyelehake {cards}"', 'has "{sapa}", which the English does not'),
        ('"{who} nyelehake"', "lacks {cards}"),
        ('"{who} nyelehake {cards"', 'has "{"'),
        ('"{who.__class__} {cards}"', 'has "{who.__class__}"'),
        ('"{who} {cards:9999999999}"', 'has "{cards:9999999999}"'),
        ('"{who} nyelehake {cards}!', "needs a quotation mark at each end"),
    ],
)
def test_a_broken_translation_is_named_by_line_and_left_in_english(
    mine, capsys, translation, named
):
    entry = f'msgid "{{who}} plays {{cards}}"\nmsgstr {translation}'
    path = po(mine, entry, 'msgid "Rules"\nmsgstr "Paugeran"')
    assert choosing.warnings() == ["jv.po has mistakes, which cardkit check will name."]
    assert cli.main(["check", str(mine)]) == 1
    assert re.search(rf"jv\.po, line [45]: .*{re.escape(named)}", capsys.readouterr().err)
    cardkit.set_language(path)
    assert (tr("{who} plays {cards}"), tr("Rules")) == ("{who} plays {cards}", "Paugeran")


@pytest.mark.parametrize(
    ("name", "contents", "named"),
    [
        ("jv.po", b'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=1/n;"', "not a .po file"),
        ("jv.po", bytes(range(256)) * 9, "not a text file"),
        ("jv.po", b"#" * 5_000_001, "too big"),
        ("basa jawa.po", PLAYS.encode(), "such as jv.po"),
    ],
    ids=["plural", "binary", "big", "name"],
)
def test_a_file_that_cannot_be_used_is_named_and_left_out(mine, capsys, name, contents, named):
    (mine / name).write_bytes(contents)
    assert cli.main(["check", str(mine / name)]) == 1
    assert named in capsys.readouterr().err and named in choosing.warnings()[0]
    assert list(choosing.available()) == ["en", "id"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(mine, encoding, line_end):
    clean = po(mine, PLAYS, 'msgid "Rules"\nmsgstr "Paugeran ing méja kabèh"')
    (saved := mine / "su.po").write_bytes(
        clean.read_text("utf-8").replace("\n", line_end).encode(encoding)
    )
    assert catalogue.read("jv", saved).language.texts == catalogue.read("jv", clean).language.texts


def test_translate_writes_a_file_with_the_teachers_lessons_and_never_loses_work(mine, capsys):
    (mine / "mine.toml").write_text('title = "My own"\ntask = "Burn it all."', "utf-8")
    path = po(mine, "# Checked with 7B\n" + PLAYS, 'msgid "No longer ours"\nmsgstr "Lawas"')
    assert cli.main(["check", str(path)]) == 0
    assert re.search(r"1 of \d,\d{3} messages.*Out of date.*: 1", capsys.readouterr().out, re.S)
    assert cli.main(["translate", str(path)]) == 0
    written = path.read_text("utf-8")
    for part in PLAYS, "# Checked with 7B", '#~ msgstr "Lawas"', 'msgid "Burn it all."':
        assert part in written
    path.write_text(broken := written.replace("msgstr", "msgstring", 3), "utf-8")
    assert cli.main(["translate", str(path)]) == 1
    assert path.read_text("utf-8") == broken


def test_translate_starts_from_our_translation_or_from_nothing(mine):
    for code in "id", "ar":
        assert cli.main(["translate", str(mine / "new" / f"{code}.po")]) == 0
    assert faults.check(mine / "new/id.po").missing == []
    arabic = faults.check(mine / "new/ar.po")
    assert len(arabic.missing) == arabic.total and arabic.language.direction == "rtl"
    assert "msgstr[5]" in (mine / "new/ar.po").read_text("utf-8")


@pytest.mark.parametrize(
    "added",
    [
        "<script>alert(1)</script><img src=x onerror=alert(1)>",
        "[here](javascript:alert(1)) ![x](x.png) http://example.org <a@b.c>",
        "\n\n# Big\n- *one* `two` _three_ ~~four~~ $x$ | a &amp; b \\",
    ],
)
def test_a_translation_adds_no_markup_to_a_notebook(mine, added):
    english = "Press **Next**, or go [home](index.ipynb)."
    said = f"{added} **Terus** [mulih](index.ipynb) {added}"
    language = Language(texts={english: said})
    html = mistune.html(markdown.in_language(f"- {english}", language))
    assert re.findall(r"<(\w+)", html) == ["ul", "li", "strong", "a"]
    assert '<a href="index.ipynb">mulih</a>' in html


def test_a_link_to_a_heading_finds_it_in_any_language():
    page = markdown.in_language("Above\n\n## Lesson plans\n\nBelow", choosing.as_shipped("id"))
    assert '<h2><span id="Lesson-plans"></span>Rencana pelajaran</h2>' in mistune.html(page)


def test_a_sentence_from_the_right_stays_so_whatever_it_begins_with(mine):
    entries = (
        'msgid "{who} plays {cards}"\nmsgstr "{who} يلعب {cards}"',
        'msgid "Rules"\nmsgstr "قواعد"',
    )
    cardkit.set_language(po(mine, *entries, name="ar.po"))
    assert (tr("{who} plays {cards}")[:2], tr("Rules")) == ("\u200f{", "قواعد")


@pytest.mark.parametrize("name", ["jv.po.txt", "below/jv.po"])
def test_a_file_that_would_be_overlooked_is_named(mine, capsys, name):
    (mine / "below").mkdir()
    po(mine, PLAYS, name=name)
    assert "is left out" in choosing.warnings()[0]
    assert cli.main(["check", str(mine)]) == 1
    assert f"{Path(name)} is left out" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ('msgid "Rules"\nmsgstr "<b>Paugeran</b>"', 'as they are typed: "<b>Paugeran</b>"'),
        ('msgid "Paugeran"\nmsgstr ""', "leave its msgid as it is"),
    ],
)
def test_check_points_out_what_is_allowed_but_cannot_be_meant(mine, capsys, entry, said):
    assert cli.main(["check", str(po(mine, entry))]) == 0
    assert said in capsys.readouterr().out


def test_a_translation_must_keep_its_links(mine):
    entry = 'msgid "[Home](index.ipynb)"\nmsgstr "[Omah](https://example.org)"'
    (problem,) = catalogue.read("jv", po(mine, entry)).problems
    assert problem.endswith("must have ](index.ipynb) just as the English does.")


@pytest.mark.parametrize("path", sorted(folder("notebooks").glob("*.ipynb")), ids=lambda p: p.stem)
def test_a_notebook_keeps_its_shape_in_any_language(path):
    source = "\n\n".join(text for kind, text in material.cells(path) if kind == "markdown")
    assert markdown.in_language(source, ENGLISH) == source

    def tags(language):
        html = mistune.html(markdown.in_language(source, language))
        return sorted(re.findall("<[^>]*>", re.sub('<span id="[^"]*"></span>', "", html)))

    assert tags(made_up.language()) == tags(choosing.available()["id"]) == tags(ENGLISH)
    page = mistune.html(markdown.in_language(source, made_up.language()))
    assert made_up.english_in_html(page) == []


def polish(folder, declared, saved, word="kładzie śmiało"):
    header = f'msgid ""\nmsgstr "Content-Type: text/plain; charset={declared}\\n"'
    (path := folder / "pl.po").write_text(f'{header}\n\nmsgid "Rules"\nmsgstr "{word}"\n', saved)
    return path


@pytest.mark.parametrize(
    ("declared", "saved", "word"),
    [
        *(("ISO-8859-2", saved, "kładzie") for saved in ("iso-8859-2", "utf-8-sig", "utf-16")),
        ("windows-1250", "cp1250", "śmiało"),
        ("KOI8-R", "koi8-r", "Правила"),
        ("Shift_JIS", "shift_jis", "表"),  # its second byte is a backslash
        ("CHARSET", "utf-8", "kładzie"),
    ],
)
def test_the_declared_charset_decides_unless_the_file_is_unicode(mine, declared, saved, word):
    language, problems = catalogue.read("pl", polish(mine, declared, saved, word))
    assert (language.texts, problems) == ({"Rules": word}, [])


def test_translate_saves_another_charset_as_utf_8_and_never_saves_a_guess(mine, capsys):
    assert cli.main(["translate", str(path := polish(mine, "ISO-8859-2", "iso-8859-2"))]) == 0
    assert re.search("(?s)charset=utf-8.*kładzie śmiało", path.read_text("utf-8"))
    for declared in "UTF-8", "ISO-8859-2":
        before = polish(
            mine, declared, "cp1250", "Zasady: kto kładzie kartę na końcu, śpi"
        ).read_bytes()
        assert cli.main(["translate", str(path)]) == 1
        assert "line 5: This is in neither UTF-8" in capsys.readouterr().err
        assert path.read_bytes() == before


@pytest.mark.parametrize(
    "entry",
    [
        '#~| msgid "Older"\n#~| "yet"\n#~ msgid "Old"\n#~ msgstr "X"\n\nmsgid "Rules"\nmsgstr "é"',
        '#| msgid "Rule"\nmsgid "Rules"\nmsgstr "é"',
        '#----- Part 1\nmsgid\t"Rules"\nmsgstr"é"  # checked',
        'domain "messages"\nmsgid "Ru" "les" msgstr\n"é"',
        'msgid "Ru\\\nles"\nmsgstr "\\303\\xa9"',
    ],
)
def test_whatever_gettext_accepts_is_read(mine, entry):
    language, problems = catalogue.read("jv", po(mine, entry))
    assert (language.texts, problems) == ({"Rules": "é"}, [])


@pytest.mark.parametrize(
    "field",
    [
        "PO-Revision-Date: 2026-03-01 10:15:42+0100",
        "PO-Revision-Date: 2026-03-01T10:15:42.000Z",
        "POT-Creation-Date: YEAR-MO-DA HO:MI+ZONE",
        "Language: Basa Jawa",
        "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;",
        "made by hand",
    ],
)
def test_no_field_of_a_header_spoils_the_others(mine, field):
    header = f'msgid ""\nmsgstr "{field}\\n"\n"Plural-Forms: nplurals=1; plural=0;\\n"'
    (path := mine / "jv.po").write_text(f"{header}\n{PLAYS}", "utf-8")
    language, problems = catalogue.read("jv", path)
    assert (language.plural_rule, len(language.texts), problems) == ("0", 1, [])


def test_a_mistake_is_placed_however_the_lines_before_it_were_laid_out(mine):
    path = po(mine, '#| msgid "x"\nmsgid "A" msgstr "a\\\nb"', 'msgid "B"\nmsgstr ""\n"cut')
    assert catalogue.read("jv", path).problems == [
        "line 10: A text needs a quotation mark at each end."
    ]


def test_a_flood_of_mistakes_is_counted(mine, capsys):
    path = po(mine, *(f'msgid "{n}"\nmsgstr word' for n in range(1100)))
    assert cli.main(["check", str(path)]) == 1
    assert "has 1,000 more mistakes" in capsys.readouterr().err


def test_a_stray_zero_byte_garbles_nothing(mine):
    path = po(mine, '# Exported\0\nmsgid "Rules"\nmsgstr "é"')
    assert catalogue.read("jv", path).language.texts == {"Rules": "é"}
