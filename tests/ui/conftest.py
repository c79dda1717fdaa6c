import pytest

from cardkit import pages
from tests.ui.meeting import opened


@pytest.fixture
def teacher(db, monkeypatch):
    """Pupils' panels are in this process too, so only this one's module is told of the key."""
    monkeypatch.setattr("cardkit.ui.classroom.page.is_the_teachers", lambda: True)
    return opened(pages.Classroom, "teacher")
