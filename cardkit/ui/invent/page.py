"""Invent a rule: a panel with a tab for each stage, and under it the table."""

from collections.abc import Mapping

from ...authoring.game import face, history_of
from ...authoring.register import kit_for
from ...engine import at
from ...formats.saved import SavedRecord
from ...games import open_text
from ...play import Deal
from ...text import N_, Message, tr
from ..table.table import Table
from ..teacher.link_maker import link_and_qr
from ..teacher.printouts import as_a_file, ready_to_print, rule_card
from ..toolkit.links import relative_link
from ..toolkit.markup import Child, Html, button, choices, copy_box, group, join, tag
from ..toolkit.page import About, Page
from ..toolkit.panel import Panel
from ..toolkit.shelf import Shelf, WithShelf
from .report import Report
from .variant import Variant

SAVED = SavedRecord(2, "tab report given dealt aside")
_GAMES = "given", "dealt", "aside"
_TABS = {"rule": N_("Rule"), "play": N_("Play"), "report": N_("Report"), "share": N_("Share")}


class Invent(WithShelf):
    """Pick a rank and a power, play the variant, get its report card, and share or print it."""

    def __init__(self) -> None:
        shelf = Shelf()
        super().__init__(_Inventing(shelf), shelf)


class _Inventing(Panel):
    _root_class = "cardkit-invent"
    _keep_as = "invent"

    def __init__(self, shelf: Shelf) -> None:
        super().__init__()
        self._shelf, self._tab = shelf, "rule"
        self._given: Deal | None = None  # by the page's link
        self._wanted = ""  # or only the game that the link is for
        self._dealt: Deal | None = None  # the first deal on the table
        self._aside: Deal | None = None  # one game's while another is on the table
        self._report: Report | None = None
        self._show()

    def __repr__(self) -> str:
        variant = self._variant
        book = variant.kit.book
        changes = " ".join(book.changes(variant.rules)) or tr("The usual rules, so far.")
        return f"{tr('Invent a rule for {game}.', game=book.title)} {changes}"

    @property
    def _variant(self) -> Variant:
        return Variant(self._form, self._given)

    # Keeping

    def _open_link(self, asked: Mapping[str, str]) -> None:
        if "game" in asked:
            with at(Message("The link could not be opened, so here are the usual rules")):
                given = open_text(asked["game"])
            self._given, self._tab = given.rewound(0), "play"
            self._seat(self._variant.deal(), resuming=True)
        elif "for" in asked:
            with at(Message("The link could not be opened, so here are the usual rules")):
                self._wanted = kit_for(asked["for"]).name
            self._form.typed.setdefault("game", self._wanted)

    def _keep(self) -> str:
        games = {"given": self._given, "dealt": self._dealt, "aside": self._aside}
        kept = {key: game and game.code() for key, game in games.items()}
        report = self._report and self._report.spelt
        return SAVED.write(tab=self._tab, report=report, **kept)

    def _about(self) -> About:
        variant = self._variant
        game, name = variant.kit.book.title, variant.shown_name or tr("the usual one")
        if self._given:  # with no topic, so that it never opens in place of the reader's own
            title = tr("A shared rule for {game}: {name}", game=game, name=name)
            return About(title, unfinished=not variant.is_usual)
        title = "" if variant.is_usual else tr("Your rule for {game}: {name}", game=game, name=name)
        return About(title, "invention", unfinished=bool(title))

    def _arrive(self, page: Page) -> None:
        if page.kept is not None:
            self._take_up(page.kept)
        if self._wanted and page.is_new_visit:  # a refresh stays with the game last chosen
            self._form.fill("game", self._wanted)
            self._tab = "rule"

    def _take_up(self, saved: str) -> None:
        with at(Message("The variant saved in this browser could not be opened")):
            kept = SAVED.read(saved)
            games = {key: open_text(kept.values[key]) for key in _GAMES if key in kept}
            self._given, self._tab = games.get("given"), kept.choice("tab", _TABS)
            self._aside = games.get("aside")
        if "dealt" in games and self._shelf.held:
            self._dealt = games["dealt"]  # the link's table takes up the game that it has kept
        elif "dealt" in games:
            self._seat(games["dealt"], resuming=True)
        if "report" in kept or self._tab == "report":
            self._report = Report(self._variant, kept.values.get("report"))

    # Drawing

    def _draw(self) -> Html:
        variant = self._variant
        tabs = choices("tab", [(tr(label), key) for key, label in _TABS.items()], self._tab)
        draw = {
            "rule": Variant.rows,
            "play": self._earlier_rules,
            "report": self._report_card,
            "share": self._share,
        }
        inside = draw[self._tab](variant)
        stages = "div.ck-tabs.ck-stages" + ".ck-no-table" * (self._tab != "play")
        return join(
            group(stages, tr("Stage"), tabs, data_key="title"),
            inside and tag("div.ck-box.ck-lab", inside, data_key=self._tab),
        )

    def _earlier_rules(self, variant: Variant) -> Child:
        if self._is_on_the_table(variant):
            return None
        again = button(tr("Deal with the new rules"), "deal", kind="primary")
        return tag("p", tr("You began this game before you changed the rules.")), again

    def _report_card(self, variant: Variant) -> Child:
        if variant.is_usual or self._report is None:
            words = tr("These are the usual rules. Change one, and see what difference it makes.")
            return tag("p", words)
        about = tag("p", " ".join(variant.kit.book.changes(variant.rules)))
        name = variant.shown_name
        return tag("h2", tr("Report card: {name}", name=name)), about, self._report.draw(name)

    def _share(self, variant: Variant) -> Child:
        host, code = self._browser.host, variant.deal(seed=1).code()
        link = host.full_link(relative_link("invent.ipynb", game=code))
        coached = host.link(relative_link(f"{variant.kit.name}-game.ipynb", game=code))
        practice = host.link(relative_link("practice.ipynb", game=code))
        return [
            tag("h2", tr("Share {name}", name=variant.shown_name or variant.kit.book.title)),
            link_and_qr(link) if link else copy_box(tr("Share code"), code),
            host.links_pages and tag("a.ck-button", tr("Learn it with the coach"), href=coached),
            host.links_pages and tag("a.ck-button", tr("Practise it"), href=practice),
            tag("h3", tr("Its rule card")),
            ready_to_print(rule_card(variant.kit, variant.rules, variant.shown_name), host),
        ]

    # Presses

    def _do_tab(self, tab: str) -> None:
        if tab not in _TABS:
            return
        self._tab, variant = tab, self._variant
        if tab == "play":
            self._lay_the_table(variant)
        if tab == "report" and not (self._report and self._report.is_about(variant)):
            self._report = Report(variant)
        self._browser.scroll_to("title")

    def _do_play(self, arg: str) -> None:
        self._do_tab("play")

    def _do_game(self, name: str) -> None:
        self._form.fill("game", name)
        self._browser.say(repr(self))

    def _do_rank(self, rank: str) -> None:
        self._form.fill("rank", rank)

    def _do_power(self, power: str) -> None:
        self._variant.give(power)
        self._browser.say(repr(self))

    def _do_deal(self, arg: str) -> None:
        self._seat(self._variant.deal())

    def _do_download(self, arg: str) -> None:
        variant = self._variant
        card = rule_card(variant.kit, variant.rules, variant.shown_name)
        self._browser.download(*as_a_file(f"{variant.kit.name}-rules", card))

    # The table

    def _seat(self, game: Deal, resuming: bool = False) -> None:
        bots = dict.fromkeys(range(1, len(game.names)), "basic")
        self._dealt = game.rewound(0)
        self._shelf.held = self._adopt(Table(face(game), bots), resuming, scroll=False)

    def _is_on_the_table(self, variant: Variant) -> bool:
        dealt = self._dealt
        now = dealt and (dealt.kit, dealt.rules, len(dealt.names))
        return now == (variant.kit, variant.rules, variant.players)

    def _lay_the_table(self, variant: Variant) -> None:
        """A game that is under way takes a new name, but new rules wait to be asked for."""
        table = self._shelf.held
        if isinstance(table, Table) and (game := history_of(table.game)).kit is not variant.kit:
            self._seat(self._aside or variant.deal())
            table, self._aside = self._shelf.held, game
        if not isinstance(table, Table):
            self._seat(variant.deal())
        elif self._is_on_the_table(variant):
            if (game := history_of(table.game)).setting.variant != variant.name:
                table.game = face(game.altered(variant=variant.name))
        elif table.game.outcome or not table.game.moves:
            self._seat(variant.deal())

    # The report

    def _next_tick(self) -> int | None:
        is_due = self._tab == "report" and not self._variant.is_usual
        return 0 if is_due and self._report and not self._report.job.done else None

    def _tick(self) -> None:
        assert self._report
        self._report.work()
        if self._report.job.done:
            self._browser.say(" ".join(each.sentence for each in self._report.job.result))
