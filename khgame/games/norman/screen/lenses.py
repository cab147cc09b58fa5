"""Ways of looking at the map, and what its signs mean."""

from khgame.engine.game import Game
from khgame.games.norman.content.bundle import Content
from khgame.games.norman.queries import prospects
from khgame.games.norman.screen import signs
from khgame.games.norman.view import PositionView
from khgame.tui.kit.marks import Lens, Tint
from khgame.tui.kit.text import BLANK, HEADING, KEY, Row, Span, wrap
from khgame.tui.kit.theme import Theme


def threats(game: Game, seat: str) -> Lens:
    moves, shots = prospects.enemy_reach(game, seat)
    tints = dict.fromkeys(moves, Tint("reach", note="The enemy can move here."))
    tints |= dict.fromkeys(shots, Tint("arc", note="! The enemy can shoot here."))
    tints |= dict.fromkeys(prospects.enemy_fronts(game, seat), Tint("peril", note="! In an enemy's front."))
    return Lens("Enemy: ! fronts  + fire  lit: reach", tints)


def command(game: Game, seat: str) -> Lens:
    position: PositionView = game.view(None).position
    tints = {
        hex: Tint("reach", note=f"Within {leader.name}'s range.")
        for battle, leader in position.leaders.items()
        if leader.seat == seat
        and leader.hex
        and (position.active == battle or game.content.seat_of.get(position.active) != seat)
        for hex in game.content.field.grid.within(leader.hex, leader.range)
    }
    adrift = (unit.hex for unit in position.units.values() if unit.seat == seat and unit.out_of_command and unit.hex)
    return Lens("Command: lit: in range  ? out of it", tints | dict.fromkeys(adrift, Tint("peril")))


def legend(content: Content, theme: Theme, width: int) -> list[Row]:
    def entry(sign: Span, meaning: str) -> list[Row]:
        return wrap(meaning, width, lead=(sign, Span(" " * max(7 - len(sign.text), 1))))

    kinds = ", ".join(f"{kind.letter} {kind.name.lower()}" for kind in content.charts.kinds.values())
    meanings = {
        "hP↑": "A unit: its Battle's letter, its type, and the corner that it faces. Close up it has its number too,"
        " and its defence, which is added to an attacker's die.",
        "P": kinds + ".",
        "p  D": "Disordered: a small letter or a D, in amber on a dark plate.",
        f"{signs.RETIRED} R": "Retired, and waiting at its Standard.",
        "#  W" if theme.ascii else "▲": "In shield wall.",
        f"{signs.LEADER}{' ☆' * theme.letters}": "A leader."
        + " The second army's has the second sign." * theme.letters,
        f"{signs.STANDARD} ?": "A Standard; out of command.",
        "» ×": "An attacker or the path of a charge; a target.",
        "• ! +": "A hex within reach; one in an enemy's front; one that can be shot into or attacked.",
        '♣"⌂:': "Woods, marsh, town and road. A blue line, or ~, is a stream.",
        "▁▕ ¹ ²": "A slope runs along each brown line, and a small figure is the height. Attacks uphill are worse, and"
        " no charge goes up. An orange line, or =, is a cliff.",
        "in out": "Where a Battle enters the map, and where an army may leave it.",
    }
    if theme.ascii:
        meanings["9 3 1 7"] = "Facing up and right, down and right, down and left, up and left, as on a number pad."
    rows = [row for sign, meaning in meanings.items() for row in entry(Span(sign, KEY), meaning)]
    for army in content.scenario.armies.values():
        rows += [BLANK, *wrap(army.name, width, HEADING)]
        for id, battle in army.battles.items():
            rows += entry(signs.stripe(content, id, theme), f"{battle.name}: {battle.leader.name}")
    return rows
