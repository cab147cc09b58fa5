"""All that is known of one space."""

from khgame.engine.log import itemise
from khgame.engine.view import View
from khgame.games.kingdom.content.bundle import Content
from khgame.games.kingdom.screen import sides
from khgame.games.kingdom.screen.plates import army_sign, stronghold_sign
from khgame.games.kingdom.screen.wording import size_text, stack_details, standing, stronghold_text
from khgame.games.kingdom.view import PositionView, Stronghold
from khgame.tui.kit.text import BLANK, FAINT, HEADING, TEXT, WARNING, Row, Span, aimed, indented, wrap

ARROWS = {"N": "↑", "NE": "↗", "E": "→", "SE": "↘", "S": "↓", "SW": "↙", "W": "←", "NW": "↖"}


def inspect(view: View, place: str, width: int, whole: bool) -> list[Row]:
    position: PositionView = view.position
    content: Content = view.content
    rows: list[Row] = []
    if stronghold := position.strongholds.get(place):
        rows += _stronghold(content, stronghold, width, whole)
    for stack in position.stacks.get(place, ()):
        where = ", inside" if stack.inside else ", marching" if stack.marching else ""
        sign = Span(f" {army_sign(stack)[0]} ", sides.ink(stack.side))
        rows += wrap(f"{stack.side.title()}{where}: {size_text(stack)}", width, sides.ink(stack.side), (sign,))
        rows += [row for line in stack_details(content, stack) for row in indented(line, width, TEXT, 3)]
    rows += indented(_country(position, content, place), width, FAINT, 1)
    return rows + _surroundings(content, place, width) if whole else rows


def _stronghold(content: Content, stronghold: Stronghold, width: int, whole: bool) -> list[Row]:
    ink = sides.ink(stronghold.side)
    rows = wrap(stronghold_text(content, stronghold), width, ink, (Span(f" {stronghold_sign(stronghold)} ", ink),))
    facts = f"Resistance {stronghold.resistance}"
    if len(stronghold.resistance_parts) > 1 and whole:
        facts += f" ({itemise(stronghold.resistance_parts).lstrip('+')})"
    if stronghold.vp:
        scorer = stronghold.scored_by.title() if stronghold.scored_by else "nobody"
        facts += f". {stronghold.vp} VP" + (f", scored by {scorer}" if whole else "")
    rows += indented(facts, width, TEXT, 3)
    if siege := stronghold.siege:
        works = f"{', blockaded' * siege.blockade}{', with a tower' * siege.tower}"
        rows += indented(f"Under {siege.besieger.title()} siege{works}", width, WARNING, 3)
    return rows


def _country(position: PositionView, content: Content, place: str) -> str:
    space = content.board.spaces[place]
    facts = ["Off the map"] if space.box else []
    if space.province and not space.box:
        province = content.board.provinces[space.province]
        power = position.provinces.get(space.province)
        held = f" ({standing(position.powers[power].alignment)})" if power else ""
        facts.append(f"Province: {province.name}{held}{', its capital' * (province.capital == place)}")
    return ". ".join([*facts, *["Port"] * space.port, *["Harsh terrain"] * space.harsh]) + "."


def _surroundings(content: Content, place: str, width: int) -> list[Row]:
    board = content.board
    space = board.spaces[place]
    rows = [BLANK, *wrap("Links", width, HEADING)]
    for way, to in board.exits[place].items():
        kind = board.neighbours[place][to]
        words = f"{content.place(to)}: {kind}, {content.house.link_cost[kind]} MP"
        rows += [aimed(row, f"place:{to}") for row in wrap(words, width, lead=(Span(f" {ARROWS[way]} ", FAINT),))]
    if space.other_names:
        rows += [BLANK, *wrap(f"Also called {', '.join(space.other_names)}.", width, FAINT)]
    if space.grid:
        rows += wrap(f"Gazetteer square {space.grid}.", width, FAINT)
    return rows + wrap("The links are a reconstruction.", width, FAINT)
