"""`khgame odds attack`: a column of the combat table."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from khgame.engine.odds_command import OddsCommand, add_number

_RESULTS = {
    "no_effect": "The men are unharmed",
    "morale": "A morale check",
    "step": "A step is lost",
    "eliminated": "All in the hex are lost",
    "damage": "A wall takes 1 damage, from fire",
    "breach": "A wall is breached, by fire",
}


def _arguments(parser: ArgumentParser) -> None:
    add_number(parser, "strength", 1, 999, "the fire of one unit, or the shock of all that join in", required=True)
    add_number(parser, "shift", -20, 20, "the columns gained or lost, as -2 for a gun at a wall (0)", default=0)


def _work_out(args: Namespace, content: Any) -> dict[str, Any]:
    table = content.charts.combat
    column = table.column(args.strength, args.shift)
    chances = table.chances[column]
    return {"column": table.heading(column), "no_effect": 1 - sum(chances[:3]), **chances._asdict()}


def _describe(found: dict[str, Any]) -> Iterator[str]:
    yield f"{'Column':<34}{found['column']:>7}"
    for key, label in _RESULTS.items():
        yield f"{label:<34}{found[key]:>7.1%}  ({round(found[key] * 36)} in 36)"


COMMANDS = (OddsCommand("attack", "bombardment, fire or shock", _arguments, _work_out, _describe),)
