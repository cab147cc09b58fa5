"""Ways of looking at the map, and what its signs mean."""

from khgame.engine.game import Game
from khgame.engine.wording import plural
from khgame.games.malta.content.bundle import Content
from khgame.games.malta.content.terms import CHRISTIAN, MUSLIM
from khgame.games.malta.queries import prospects
from khgame.games.malta.screen.counters import MINE, OBSTACLE, RUBBLE, SHAKEN, TRENCH, gun_sign
from khgame.tui.kit.marks import Lens, Tint
from khgame.tui.kit.text import KEY, Row, Span, wrap
from khgame.tui.kit.theme import Theme


def sight(game: Game, seat: str) -> Lens:
    tints = {
        hex: Tint("arc" if count < 3 else "peril", note=f"In sight of {plural(count, 'siege gun')}.")
        for hex, count in prospects.under_guns(game, MUSLIM).items()
    }
    return Lens("Siege guns: + 1 or 2 see it  ! 3 or more", tints)


def threats(game: Game, seat: str) -> Lens:
    tints = dict.fromkeys(prospects.enemy_reach(game, seat), Tint("reach", note="The enemy can move here."))
    if seat == MUSLIM:
        tints |= dict.fromkeys(prospects.under_guns(game, CHRISTIAN), Tint("arc", note="! Under the enemy's guns."))
    tints |= dict.fromkeys(prospects.enemy_zone(game, seat), Tint("peril", note="! In an enemy's zone."))
    return Lens("Enemy: ! zones  + guns  lit: reach", tints)


def legend(content: Content, theme: Theme, width: int) -> list[Row]:
    types = content.scenario.types.values()
    kinds = ", ".join(f"{each.letter} {each.name}" for each in types if each.side == MUSLIM and not each.gun)
    meanings = {
        "▇▇▇ ▄2▃": "A wall, whole; and one that has sunk under 2 damage. Close up it reads 2/4, with its strength.",
        f"{RUBBLE}.{RUBBLE}": "A breach. On the top line, the number of them in a strongpoint.",
        "▇3A +3A": "Christians, on a wall and off it: 3 units of troops, and their best morale.",
        f"3·5A{gun_sign(theme)}": "The same close up: 3 units of 5 steps, morale A, and a gun.",
        "J12 j 6": f"Muslim troops and their shock. A small letter is reduced. {kinds}.",
        f"{gun_sign(theme)}20": "A siege gun, and its fire.",
        "J3 G6": "In the camp, the number of each type. B and G are guns.",
        "14-12": "Close up: its fire and its shock.",
        SHAKEN: "Disordered: half strength, and it cannot move.",
        f"{TRENCH * 3} {OBSTACLE * 3}": "A trench; an obstacle.",
        MINE: "The mine lies under this wall.",
        "_ _ ⌂ ⌂": "Moat; town.",
        "═══": "The boat bridge.",
        "¹ ² ³": "The height. Ground that is higher than both ends blocks sight.",
        "• » +": "A hex on offer; one that the proposal uses, or a line of sight; a target.",
    }
    return [row for sign, meaning in meanings.items() for row in wrap(meaning, width, lead=(Span(sign.ljust(8), KEY),))]
