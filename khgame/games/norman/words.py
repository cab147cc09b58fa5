"""Results and chances in words."""

from collections.abc import Mapping

from khgame.engine.log import Modifiers, itemise, total
from khgame.games.norman.content.charts import FACES, Outcome, Outcomes

_OUTCOMES: Mapping[Outcome, str] = {
    "attacker-disordered": "attacker disordered",
    "attacker-retreats": "falls back",
    "continue": "attack continues",
}


def outcome(outcomes: Outcomes) -> str:
    if outcomes[:2] == ("attacker-disordered", "disordered"):
        return ", ".join(("both disordered", *(_OUTCOMES.get(each, each) for each in outcomes[2:])))
    return ", ".join(_OUTCOMES.get(each, each) for each in outcomes) or "no effect"


def chance(at_most: int) -> float:
    return min(max(at_most + 1, 0), len(FACES)) / len(FACES)


def percent(chance: float) -> str:
    """Only what cannot happen is 0%, and only what must is 100%."""
    return f"{min(max(chance, 0.01), 0.99) if 0 < round(chance, 9) < 1 else chance:.0%}"


def needs(at_most: int) -> str:
    return f"{chance(at_most):.0%}" + (f" (0-{min(at_most, FACES[-1])})" if at_most > 0 else "")


def throw(die: int, modifiers: Modifiers) -> str:
    return f"Die {die}, {itemise(modifiers)}: {die + total(modifiers)}" if modifiers else f"Die {die}"


def headline(harm: float, risk: float) -> str:
    return f"hurts {percent(harm)}" + (f", risk {percent(risk)}" if risk else "")
