"""Stepping back through a game, and keeping each way that it went."""

from copy import copy

from .deal import Deal

MOST_BRANCHES = 20


def shared_moves(one: Deal, other: Deal) -> int:
    """How many moves two games have in common before they part."""
    pairs = enumerate(zip(one.steps, other.steps, strict=False))
    shorter = min(len(one.steps), len(other.steps))
    return next((number for number, (a, b) in pairs if a.move != b.move), shorter)


def _leads_to(game: Deal, later: Deal) -> bool:
    return shared_moves(game, later) == len(game.steps)


class Timeline:
    """Moves one game, in place, to any point of any of its branches."""

    def __init__(self, game: Deal) -> None:
        self.game = game
        self.branches: list[Deal] = []
        self.ahead: Deal | None = None  # the branch whose past is on the table

    def all_branches(self) -> list[Deal]:
        """The kept branches, and the game itself unless it is the past of one."""
        if any(_leads_to(self.game, branch) for branch in self.branches):
            return self.branches
        return [*(each for each in self.branches if not _leads_to(each, self.game)), self.game]

    @property
    def onward(self) -> Deal:
        """Where stepping forward leads: the furthest that the game on the table has been."""
        later = (branch for branch in reversed(self.branches) if _leads_to(self.game, branch))
        return self.ahead or next(later, self.game)

    def _keep_branches(self) -> Deal:
        """Keep the game as it stands, and return that copy. Finished games are the last to go."""
        now = copy(self.game)
        self.branches = [now if each is self.game else each for each in self.all_branches()]
        if len(self.branches) > MOST_BRANCHES:
            self.branches.remove(min(self.branches[:-1], key=lambda each: bool(each.outcome)))
        return now

    def take_back(self, moves: int) -> None:
        """Undo all but so many moves. A game that had reached its end is kept."""
        if self.game.outcome:
            self._keep_branches()
        for _ in self.game.steps[moves:]:
            self.game.undo()
        self.ahead = None

    def go_to(self, moves: int, branch: Deal | None = None) -> None:
        branch, now = branch or self.onward, self._keep_branches()
        branch = now if branch is self.game else branch
        moves = max(0, min(moves, len(branch.steps)))
        for _ in self.game.steps[min(moves, shared_moves(self.game, branch)) :]:
            self.game.undo()
        for step in branch.steps[len(self.game.steps) : moves]:
            self.game.play(step.move)
        self.ahead = branch if moves < len(branch.steps) else None
