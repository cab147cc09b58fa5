"""Warnings about a battle that is valid, but unlikely to be what its author meant."""

from collections.abc import Iterator

from khgame.engine.frozen import evolve
from khgame.engine.trials import Part
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.content.charts import Kind
from khgame.games.norman.special.exits import Exit
from khgame.games.norman.special.feigned_flight import FeignedFlight
from khgame.games.norman.special.objectives import Objective
from khgame.games.norman.special.pursuit import Impetuous


def warnings(content: Content) -> Iterator[str]:
    """Each starts with the path of what it is about."""
    for number, rule in enumerate(content.scenario.special, 1):
        if isinstance(rule, FeignedFlight) and not any(kind.mounted for kind in _kinds(content, rule.army)):
            yield f"special[{number}]: only mounted units feign flight, and {rule.army} has none"
        if isinstance(rule, Objective) and not rule.flight_points and rule.turns == 1:
            start = {piece.hex for piece in content.pieces.values() if piece.seat == rule.army}
            if len(start.intersection(rule.objectives())) >= rule.wanted:
                yield f"special[{number}]: {rule.army} holds {rule.name} at the start, and wins unless driven off"
        if not isinstance(rule, Impetuous):
            continue
        for group in (rule.army, *rule.battles):
            if not any(map(rule.drives, _kinds(content, group))):
                who = "attacking" if rule.who == "all" else rule.who
                remedy = ': for foot, write who = "all"' * (who == "mounted")
                yield f"special[{number}]: only {who} units pursue, and {group} has none{remedy}"


def _kinds(content: Content, group: str) -> list[Kind]:
    """Those that its units are, or may become."""
    kinds = content.charts.kinds
    printed = [kinds[content.pieces[id].kind] for id in content.roster[group]]
    return printed + [kinds[id] for kind in printed for id in (kind.unhorsed, kind.dismounted) if id]


def parts(content: Content) -> Iterator[Part]:
    """Each special rule in force, for trial games to try."""
    for number, rule in enumerate(content.scenario.special, 1):
        if rule not in content.special:
            continue
        what = f"special[{number}]: the {rule.tag!r} rule"
        if isinstance(rule, Exit) or (isinstance(rule, Objective) and not rule.flight_points):
            ending = rule.ending(content)
            yield Part(f"{what} never won the battle", met=lambda state, ending=ending: ending in state.result.reason)  # type: ignore[misc]
        else:
            others = tuple(each for each in content.scenario.special if each is not rule)
            yield Part(
                f"{what} never acted",
                Content(evolve(content.scenario, special=others), content.charts, content.options),
            )
