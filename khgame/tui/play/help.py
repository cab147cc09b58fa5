"""The help: the rule for the present decision, the keys, the map's signs and the manual."""

from collections.abc import Callable, Sequence
from functools import partial

from khgame.tui.kit.actions import ACTIONS, SCOPES, Keymap
from khgame.tui.kit.config import config_path
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Menu, Page, Panel, Reader
from khgame.tui.kit.text import BLANK, FAINT, HEADING, KEY, Row, Span, wrap
from khgame.tui.play.manual import Manual

_KEY_COLUMN = 13


def keys_page(keys: Keymap, scopes: Sequence[str], width: int) -> list[Row]:
    def line(key: str, about: str) -> list[Row]:
        return wrap(about, width, lead=(Span(key.ljust(_KEY_COLUMN - 1) + " ", KEY),))

    rows = [
        *wrap("Choosing", width, HEADING),
        *line("1-9 A-Z", "Take the choice with that key. On the map, a capital plots a march there, or picks a unit."),
        *line("Mouse", "Click a choice, a piece or a lit place. Right-click inspects. Drag or wheel pans."),
    ]
    for scope in scopes:
        rows += [BLANK, *wrap(SCOPES[scope], width, HEADING)]
        for action in ACTIONS:
            if action.scope == scope:
                rows += line(keys.all_shown(action.id) or f"{keys.shown('palette')} …", action.about)
    return [
        *rows,
        BLANK,
        *wrap(f"Keys can be changed in {config_path().name}: see docs/playing.md.", width, FAINT),
    ]


def help_panel(manual: Manual, topic: str, keys: Page, legend: Page, credit: str) -> Panel:
    heading = manual.heading(topic)
    rule: dict[str, Page] = {"This rule": partial(manual.rows, heading)} if heading else {}
    return Reader("Help", {**rule, "Keys": keys, "Map": legend, "About": partial(wrap, credit)})


def manual_panel(manual: Manual, open: Callable[[Panel], None]) -> Panel:
    def read(heading: str) -> None:
        open(Reader("Manual", {heading: partial(manual.rows, heading)}))

    chapters = [Item(heading, partial(read, heading)) for heading in manual.chapters]
    return Menu("Manual", lambda: chapters, stay=True)
