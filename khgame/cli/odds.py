"""khgame odds"""

import argparse
from collections.abc import Callable
from typing import Any

from khgame import catalog
from khgame.cli import arguments
from khgame.cli.printing import plain, print_json
from khgame.engine.errors import KhgameError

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


def _within(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            if least <= int(text) <= most:
                return int(text)
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"expected a whole number from {least} to {most}, not {text!r}")

    return read


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser("odds", help="exact chances for a battle, an assault, a surrender or a march")
    kinds = parser.add_subparsers(dest="kind", required=True, metavar="KIND")
    battle = kinds.add_parser("battle", help="a battle in the field")
    assault = kinds.add_parser("assault", help="an assault on a besieged stronghold")
    surrender = kinds.add_parser("surrender", help="a call for surrender")
    march = kinds.add_parser("march", help="the foraging roll at the end of a march")

    def number(to: argparse.ArgumentParser, flag: str, least: int, most: int, about: str, **more: Any) -> None:
        to.add_argument(f"--{flag}", type=_within(least, most), metavar="N", help=about, **more)

    for each in (battle, assault):
        number(each, "attacker", 0, 999, "the attacker's strength", required=True)
        for side in ("attacker", "defender"):
            number(each, f"{side}-drm", -20, 20, f"added to the {side}'s die: leaders, cards", default=0)
            number(each, f"{side}-steps", 1, 999, "his units' steps, if he could be wiped out")
    number(battle, "defender", 0, 999, "the defender's strength", required=True)
    number(assault, "defender", 0, 999, "the strength of the units inside, without the garrison (0)", default=0)
    number(assault, "resistance", 0, 60, "the Resistance Factor (0)", default=0)
    assault.add_argument("--low-garrison", action="store_true", help="the garrison has one step, not two")
    number(surrender, "resistance", 0, 60, "the Resistance Factor", required=True)
    number(surrender, "drm", -20, 20, "added to the die: leader, relief army, cards", default=0)
    number(surrender, "units", 1, 400, "how many units call, if the army may count as small")
    number(surrender, "failed-calls", 0, 60, "earlier calls that count against this one", default=0)
    number(march, "units", 1, 400, "the most units that marched together", required=True)
    for name, about in _PASSED.items():
        number(march, name.replace("_", "-"), 0, 400, about, default=0)
    march.add_argument("--route", nargs="+", default=[], metavar="PLACE", help="each space, from where it starts")
    march.add_argument(
        "--side", choices=("christian", "muslim"), type=str.lower, default="christian", help="who marches"
    )
    for each in (battle, assault, surrender, march):
        about = "whose charts, and for a route whose strongholds, to use (A)"
        each.add_argument("--scenario", default="A", metavar="SCENARIO", help=about)
        arguments.add_json_argument(each)
    parser.set_defaults(run=run)


def _work_out(args: argparse.Namespace) -> dict[str, Any]:
    from khgame.games.kingdom.lab import odds

    rules, content = catalog.open_scenario(args.scenario)
    if rules.id != "kingdom":
        raise KhgameError(f"{args.scenario}: these odds are Kingdom of Heaven's, and this scenario is of another game")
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


def run(args: argparse.Namespace) -> int:
    found = _work_out(args)
    if args.json:
        print_json(found)
        return 0
    faces = 36 if args.kind in ("battle", "assault") else 6
    chances = [(label, found[key]) for key, label in _CHANCES.items() if key in found]
    chances += [(f"  exactly {steps}", chance) for steps, chance in found.get("steps_lost", {}).items() if steps != "0"]
    lines = [f"{label:<34}{chance:>7.1%}  ({round(chance * faces)} in {faces})" for label, chance in chances]
    for key, label in _FIGURES.items():
        if key in found:
            lines.append(f"{label:<34}{found[key]:>7{'.2f' * isinstance(found[key], float)}}")
    lines += [f"  {name:<32}{value:>+7}" for name, value in found.get("modifiers", {}).items()]
    print(plain("\n".join(lines)))
    return 0
