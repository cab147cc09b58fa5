"""The flags and the wording of `khgame odds battle`, `assault`, `surrender` and `march`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from typing import Any

from khgame.engine.odds_command import OddsCommand, add_number

_PASSED = {
    "friendly_mp": "MP spent entering friendly strongholds",
    "harsh": "harsh spaces entered",
    "passes": "mountain passes crossed",
    "enemy_strongholds": "enemy strongholds entered",
    "crossings": "crossings of Asia Minor",
    "shadows": "enemy units that shadowed the march",
}
_CHANCES = {
    "attacker_wins": "The attacker wins",
    "attacker_major": "  with a major victory",
    "defender_wins": "The defender wins",
    "defender_major": "  with a major victory",
    "success": "The walls are carried",
    "yields": "The stronghold yields",
    "yields_and_march_goes_on": "  and the march may go on",
    "any_loss": "Steps are lost",
}
_FIGURES = {
    "attacker_column": "The attacker's column",
    "defender_column": "The defender's column",
    "attacker_inflicts": "The attacker inflicts, on average",
    "defender_inflicts": "The defender inflicts, on average",
    "mean_steps_lost": "Steps lost, on average",
    "movement_points": "MP",
    "attrition_value": "Attrition value",
}


def _fight_arguments(parser: ArgumentParser) -> None:
    add_number(parser, "attacker", 0, 999, "the attacker's strength", required=True)
    for side in ("attacker", "defender"):
        add_number(parser, f"{side}-drm", -20, 20, f"added to the {side}'s die: leaders, cards", default=0)
        add_number(parser, f"{side}-steps", 1, 999, "his units' steps, if he could be wiped out")


def _battle_arguments(parser: ArgumentParser) -> None:
    _fight_arguments(parser)
    add_number(parser, "defender", 0, 999, "the defender's strength", required=True)


def _assault_arguments(parser: ArgumentParser) -> None:
    _fight_arguments(parser)
    add_number(parser, "defender", 0, 999, "the strength of the units inside, without the garrison (0)", default=0)
    add_number(parser, "resistance", 0, 60, "the Resistance Factor (0)", default=0)
    parser.add_argument("--low-garrison", action="store_true", help="the garrison has one step, not two")


def _surrender_arguments(parser: ArgumentParser) -> None:
    add_number(parser, "resistance", 0, 60, "the Resistance Factor", required=True)
    add_number(parser, "drm", -20, 20, "added to the die: leader, relief army, cards", default=0)
    add_number(parser, "units", 1, 400, "how many units call, if the army may count as small")
    add_number(parser, "failed-calls", 0, 60, "earlier calls that count against this one", default=0)


def _march_arguments(parser: ArgumentParser) -> None:
    add_number(parser, "units", 1, 400, "the most units that marched together", required=True)
    for name, about in _PASSED.items():
        add_number(parser, name.replace("_", "-"), 0, 400, about, default=0)
    parser.add_argument("--route", nargs="+", default=[], metavar="PLACE", help="each space, from where it starts")
    sides = "christian", "muslim"
    parser.add_argument("--side", choices=sides, type=str.lower, default="christian", help="who marches")


def _work_out(args: Namespace, content: Any) -> dict[str, Any]:
    # Imported late, so that `--help` and other games' odds need not wait for the rules.
    from khgame.games.kingdom.lab import odds

    if args.kind == "surrender":
        return odds.surrender(content, args.resistance, args.drm, args.units, args.failed_calls)
    if args.kind == "march":
        return odds.march(content, args.units, {name: getattr(args, name) for name in _PASSED}, args.route, args.side)
    strengths, drms = (args.attacker, args.defender), (args.attacker_drm, args.defender_drm)
    bare_walls = args.kind == "assault" and not args.defender
    steps = args.attacker_steps or odds.AMPLE, args.defender_steps or (0 if bare_walls else odds.AMPLE)
    if args.kind == "battle":
        return odds.battle(content, strengths, drms, steps)
    return odds.assault(content, strengths, drms, steps, args.resistance, args.low_garrison)


def _describe(faces: int, found: dict[str, Any]) -> Iterator[str]:
    chances = [(label, found[key]) for key, label in _CHANCES.items() if key in found]
    chances += [(f"  exactly {steps}", chance) for steps, chance in found.get("steps_lost", {}).items() if steps != "0"]
    for label, chance in chances:
        yield f"{label:<34}{chance:>7.1%}  ({round(chance * faces)} in {faces})"
    for key, label in _FIGURES.items():
        if key in found:
            yield f"{label:<34}{found[key]:>7{'.2f' * isinstance(found[key], float)}}"
    for name, value in found.get("modifiers", {}).items():
        yield f"  {name:<32}{value:>+7}"


_ONE_DIE, _TWO_DICE = partial(_describe, 6), partial(_describe, 36)
COMMANDS = (
    OddsCommand("battle", "a battle in the field", _battle_arguments, _work_out, _TWO_DICE),
    OddsCommand("assault", "an assault on a besieged stronghold", _assault_arguments, _work_out, _TWO_DICE),
    OddsCommand("surrender", "a call for surrender", _surrender_arguments, _work_out, _ONE_DIE),
    OddsCommand("march", "the foraging roll at the end of a march", _march_arguments, _work_out, _ONE_DIE),
)
