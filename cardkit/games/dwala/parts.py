"""What shows Dwala, teaches it and plays it. No rule is in these."""

from .bots import DwalaBots
from .controls import DwalaControls
from .figures import DwalaFigures
from .positions import DwalaLayout
from .questions import DwalaQuestions
from .scoring import DwalaScoring
from .tutor import DwalaTutor

PARTS = (
    DwalaBots,
    DwalaControls,
    DwalaFigures,
    DwalaLayout,
    DwalaQuestions,
    DwalaScoring,
    DwalaTutor,
)
