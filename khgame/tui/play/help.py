"""The help: the rule for the present decision, the keys, the map's signs and the manual."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from khgame import games
from khgame.engine.files import config_path
from khgame.tui.kit.actions import SCOPES, Keymap, scope_headings
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Menu, Page, Panel, Reader
from khgame.tui.kit.text import BLANK, FAINT, HEADING, KEY, Row, Span, wrap
from khgame.tui.play.manual import Manual

_KEY_COLUMN = 13
_CHOOSING = {
    "1-9": "Take the choice with that key.",
    "A-Z": "Mark a place or a piece: begin its name with a capital, and type on. Enter takes it.",
    "Arrows": "In a list ↑ and ↓ move the mark, ← and → go to the map, and Tab comes back.",
    "Ctrl+L Z": "Ctrl+L paints the screen afresh. Ctrl+Z suspends, except on a server.",
    "Mouse": "Click a choice, a piece or a lit place. Right-click inspects. Drag or wheel pans.",
}


def _key_row(key: str, about: str, width: int) -> list[Row]:
    return wrap(about, width, lead=(Span(key.ljust(_KEY_COLUMN - 1) + " ", KEY),))


def _scope_rows(keys: Keymap, scopes: Iterable[str], width: int) -> Iterator[Row]:
    headings = scope_headings(keys.game)
    for scope in filter(headings.__contains__, scopes):
        yield from (BLANK, *wrap(headings[scope], width, HEADING))
        for action in keys.actions.values():
            if action.scope == scope:
                yield from _key_row(keys.all_shown(action.id) or f"{keys.shown('palette')} …", action.about, width)


def _keys_page(middle: Iterable[Row], width: int) -> list[Row]:
    return [
        *wrap("Choosing", width, HEADING),
        *(row for key, about in _CHOOSING.items() for row in _key_row(key, about, width)),
        *middle,
        BLANK,
        *wrap(f"Keys can be changed in {config_path().name}: see docs/playing.md.", width, FAINT),
    ]


def keys_page(keys: Keymap, scopes: Sequence[str], width: int) -> list[Row]:
    return _keys_page(_scope_rows(keys, scopes, width), width)


def every_key_page(keys: Keymap, width: int) -> list[Row]:
    """Outside any game: the shared keys, and then each game's own."""
    rows = list(_scope_rows(keys, (scope for scope in SCOPES if scope != "sandbox"), width))
    for id, game in games.installed().items():
        rows += _scope_rows(keys.for_game(id), (id, *game.scopes), width)
    return _keys_page(rows, width)


def help_panel(manual: Manual, topic: str, keys: Page, legend: Page | None, credit: str) -> Panel:
    heading = manual.heading(topic)
    rule: dict[str, Page] = {"This rule": partial(manual.rows, heading)} if heading else {}
    return Reader("Help", {**rule, "Keys": keys, **({"Map": legend} if legend else {}), "About": partial(wrap, credit)})


def manual_panel(manual: Manual, open: Callable[[Panel], None]) -> Panel:
    def read(heading: str) -> None:
        open(Reader("Manual", {heading: partial(manual.rows, heading)}))

    chapters = [Item(heading, partial(read, heading)) for heading in manual.chapters]
    return Menu("Manual", lambda: chapters, stay=True)
