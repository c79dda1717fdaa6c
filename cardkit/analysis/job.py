"""Long work cut into slices, so that a page stays alive without threads."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from time import perf_counter
from typing import Generic, TypeVar

Result = TypeVar("Result")
SLICE = 0.1  # seconds


class Job(ABC, Generic[Result]):
    """Work whose result does not depend on how it was sliced."""

    progress = 0.0  # from 0 to 1
    done = False  # finished, or ended by an error

    @property
    @abstractmethod
    def result(self) -> Result:
        """What has been found so far."""

    @abstractmethod
    def _steps(self) -> Iterator[float]:
        """Do the work, yielding the progress made every few milliseconds."""

    def work(self, seconds: float = SLICE) -> None:
        """Work for about this long, and always for at least one step."""
        deadline = perf_counter() + seconds
        try:
            for progress in self._remaining:
                self.progress = progress
                if perf_counter() >= deadline:
                    return
        except BaseException:
            self.done = True
            raise
        self.progress, self.done = 1.0, True

    def finish(self) -> Result:
        self.work(float("inf"))
        return self.result

    @cached_property
    def _remaining(self) -> Iterator[float]:
        return self._steps()
