"""The odds that an option shows before it is chosen, and the rolls that are made afterwards."""

from collections.abc import Mapping

from khgame.engine.frozen import frozen


@frozen
class Roll:
    """What a die is rolled against. The conformance checker compares those foretold with those logged."""

    #: Such as "battle".
    kind: str
    #: What tells it from other rolls of its kind, such as the place or the defender.
    subject: str
    #: Strengths and modifiers, by name.
    figures: Mapping[str, int]


@frozen
class Odds:
    """A preview. It is a promise: the roll that follows is one of `rolls`, unless a thing in `unless` happens."""

    #: The chance of each outcome, from 0 to 1, in the order in which to show them.
    chances: Mapping[str, float]
    #: Every roll that can follow from public facts. The option's words cover them all.
    rolls: tuple[Roll, ...] = ()
    #: What may still be added, as `Entry.addition` calls it. The option's words name these too.
    unless: tuple[str, ...] = ()
    #: A later preview of the same roll replaces this one only if it is of the same stage. Otherwise both must hold.
    stage: str = ""
