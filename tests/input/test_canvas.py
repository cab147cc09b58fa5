"""A terminal that is sent only the changes shows what one that is sent the whole frame does."""

from itertools import product
from random import Random

import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from khgame.tui.kit.canvas import Block, Canvas
from khgame.tui.kit.geometry import Region, Size
from khgame.tui.kit.text import KEY, TEXT, Ink, Span
from khgame.tui.kit.theme import Theme

SIZE = Size(16, 1)
words = st.lists(st.sampled_from(["a", "b", "城", "東", "e", "e\u0301", "e\u0300"]), max_size=5).map("".join)
rows = st.lists(st.builds(Span, words, st.sampled_from([TEXT, KEY])), max_size=3).map(tuple)


def shown(*frames):
    screen = pyte.Screen(SIZE.width + 1, SIZE.height)
    canvas = Canvas(Theme("256"), pyte.Stream(screen).feed)
    canvas.reset(SIZE)
    for row in frames:
        canvas.show([Block(Region(2, 0, 12, 1), [row])])
    return [(cell.data, cell.data.strip() and cell.fg) for cell in (screen.buffer[0][x] for x in range(SIZE.width))]


@settings(max_examples=100)
@given(rows, rows, rows, rows)
def test_the_changed_cells_are_enough_with_wide_and_combining_characters(head, one, other, tail):
    before, after = head + one + tail, head + other + tail
    assert shown(before, after) == shown(after)
    joined = [(Span("".join(span.text for span in row)),) for row in (before, after)]
    assert shown(*joined) == shown(joined[1])


@pytest.mark.parametrize("colours", ["full", "256", "16", "none"])
def test_changed_cells_end_in_the_colours_that_each_would_have_alone(colours):
    dice, theme = Random(1), Theme(colours)
    inks = [Ink(*each) for each in product(("text", "gold", "faint"), ("panel", "bar", "tag"), (False, True))]
    screen = pyte.Screen(12, 3)
    canvas = Canvas(theme, pyte.Stream(screen).feed)
    canvas.reset(Size(12, 3))
    for _ in range(20):
        rows = [tuple(Span(dice.choice("ab") * 2, dice.choice(inks)) for _ in range(6)) for _ in range(3)]
        canvas.show([Block(Region(0, 0, 12, 3), rows)])
        expected = pyte.Screen(12, 3)
        pyte.Stream(expected).feed(
            "\r\n".join("".join(theme.style(ink).render(text) for text, ink, _ in row) for row in rows)
        )
        assert screen.buffer == expected.buffer
