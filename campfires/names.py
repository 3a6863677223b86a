"""What players call the levels and the deductions."""

from campfires.engine.deductions import Technique
from campfires.engine.grader import Level
from hub.protocol import Text

LEVEL_NAMES = {Level.EASY: Text("Easy"), Level.MEDIUM: Text("Medium"), Level.HARD: Text("Hard")}
TECHNIQUE_NAMES = {
    Technique.SINGLE: Text("Single"),
    Technique.STRAIGHT_CAMP: Text("Straight camp"),
    Technique.CONFINEMENT: Text("Confinement"),
    Technique.SMOTHER: Text("Smother"),
    Technique.PAIR: Text("Pair"),
    Technique.CHAIN: Text("Chain"),
}
