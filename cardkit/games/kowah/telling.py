"""Kowah's events as sentences."""

from cardkit.parts import Event, Sentence, Telling

_WINS = {
    "single": Sentence(
        "{who} wins a single game from an opponent’s draw: {points}",
        "You win a single game from an opponent’s draw: {points}",
    ),
    "double": Sentence(
        "{who} wins a double game from an opponent’s discard: {points}",
        "You win a double game from an opponent’s discard: {points}",
    ),
    "triple": Sentence(
        "{who} wins a triple game with a self-drawn card: {points}",
        "You win a triple game with a self-drawn card: {points}",
    ),
}
_CALL = Sentence(
    "{who} calls checki, laying {cards} face down", "You call checki, laying {cards} face down"
)


def _draw(event: Event) -> Sentence:
    if event.cards:
        return Sentence("{who} draws {cards}", "You draw {cards}")
    return Sentence("{who} draws a card", "You draw a card")


def _claim_draw(event: Event) -> Sentence:
    if event.is_for_you:
        return Sentence("You claim the {cards} that {who} drew")
    return Sentence(
        "{whom} claims the {cards} that {who} drew", "{whom} claims the {cards} that you drew"
    )


TELLINGS = {
    "draw": Telling(None, _draw),
    "open_draw": Telling(
        "K10", Sentence("{who} draws {cards} for all to see", "You draw {cards} for all to see")
    ),
    "take": Telling(
        None, Sentence("{who} takes {cards} from the pile", "You take {cards} from the pile")
    ),
    "discard": Telling(None, Sentence("{who} discards {cards}", "You discard {cards}")),
    "checki": Telling("K7", _CALL),
    "checki_five": Telling("K8", _CALL),
    "claim_draw": Telling("K10", _claim_draw),
    "claim_discard": Telling(
        "K11", Sentence("{who} claims the discarded {cards}", "You claim the discarded {cards}")
    ),
    **{win: Telling("K12", sentence) for win, sentence in _WINS.items()},
    "stock_empty": Telling("K13", Sentence("The stock is empty, so nobody wins this deal")),
    "stalemate": Telling(
        "K15", Sentence("Stalemate: 200 moves without a draw, so nobody wins this deal")
    ),
}
