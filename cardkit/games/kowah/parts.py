"""What shows Kowah, teaches it and plays it. No rule is in these."""

from .bots import KowahBots
from .controls import KowahControls
from .figures import KowahFigures
from .positions import KowahLayout
from .questions import KowahQuestions
from .redeal import KowahKnowledge
from .scoring import KowahScoring
from .tutor import KowahTutor

PARTS = (
    KowahBots,
    KowahControls,
    KowahFigures,
    KowahLayout,
    KowahQuestions,
    KowahKnowledge,
    KowahScoring,
    KowahTutor,
)
