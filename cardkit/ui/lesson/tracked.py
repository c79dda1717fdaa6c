"""What every lesson panel shares: the progress kept in the browser."""

from ...teaching import progress
from ...teaching.progress import Progress, Record
from ..markup import Html, tag
from ..panel import Panel


class Tracked(Panel):
    _reads: tuple[str, ...] = (progress.KEY_PREFIX,)

    @property
    def _progress(self) -> Progress:
        return progress.read_progress(self._page.stored)

    def _save(self, step: str, record: Record) -> None:
        if record != self._progress.get(step):
            self._store(*progress.entry(step, record))

    def _storage_notice(self) -> Html | None:
        if not self._page.storage_works:
            words = "This browser will not let cardkit save your progress. You can still play."
        elif progress.is_damaged(self._page.stored):
            words = "Some saved progress could not be read, so those steps show as not done."
        else:
            return None
        return tag("p.ck-notice", words, role="status")
