"""Rows as an SVG picture that needs no font but a monospaced one."""

from collections.abc import Iterator, Sequence
from html import escape

from rich.cells import cell_len

from khgame.tui.kit.text import Row, fit
from khgame.tui.kit.theme import Theme

_WIDTH, _HEIGHT = 9, 18
_FONTS = "DejaVu Sans Mono, Menlo, Consolas, monospace"


def hexadecimal(theme: Theme, name: str) -> str:
    colour = theme.colour(name)
    return colour.get_truecolor().hex if colour else "none"


def svg(rows: Sequence[Row], columns: int, theme: Theme) -> str:
    grounds, letters = [], []
    for line, row in enumerate(rows):
        x, y = 0, line * _HEIGHT
        for text, ink, _ in fit(row, columns):
            width = cell_len(text) * _WIDTH
            fore = hexadecimal(theme, ink.fore)
            grounds.append(_box(x, y, width, _HEIGHT, hexadecimal(theme, ink.back)))
            if not text.strip("▀"):
                grounds.append(_box(x, y, width, _HEIGHT // 2, fore))
            elif text.strip():
                weight = ' font-weight="bold"' if ink.bold else ""
                letters.append(f'<text y="{y + 14}" fill="{fore}"{weight}>{"".join(_placed(text, x))}</text>')
            x += width
    width, height = columns * _WIDTH, len(rows) * _HEIGHT
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">\n'
        f'<g shape-rendering="crispEdges">{"".join(grounds)}</g>\n'
        f'<g font-family="{_FONTS}" font-size="15">{"".join(letters)}</g>\n'
        "</svg>\n"
    )


def _box(x: int, y: int, width: int, height: int, fill: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>'


def _placed(text: str, x: int) -> Iterator[str]:
    """Each word at its own column, so that a font of another width cannot drift far."""
    for word in text.split(" "):
        if word:
            yield f'<tspan x="{x}">{escape(word)}</tspan>'
        x += (cell_len(word) + 1) * _WIDTH
