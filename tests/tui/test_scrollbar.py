"""The scrollbar of readers and long lists."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Menu, Reader
from khgame.tui.kit.scrollbar import thumb
from khgame.tui.kit.text import Span, width_of
from khgame.tui.kit.theme import Theme


def reader(count):
    return Reader("", {"": lambda width: [(Span(str(n).ljust(width, "x")),) for n in range(count)]})


def menu(count):
    return Menu("", lambda: [Item(f"item {n}", note="note") for n in range(count)])


def bar(panel):
    """The last column, as a terminal with no colour and only ASCII has it."""
    rows = panel.rows(30, 11)[:10]
    assert all(width_of(row) == 30 for row in rows)
    return Theme("none", ascii=True).spell("".join(row[-1].text for row in rows))


@given(st.integers(3, 40), st.integers(1, 40), st.integers(1, 200))
def test_the_thumb_goes_one_way_and_touches_an_end_only_at_that_end(height, shown, hidden):
    thumbs = [thumb(height, range(top, top + shown), shown + hidden) for top in range(hidden + 1)]
    assert [each.start for each in thumbs] == sorted(each.start for each in thumbs)
    assert [top for top, each in enumerate(thumbs) if each[0] <= 0] == [0]
    assert [top for top, each in enumerate(thumbs) if each[-1] >= height - 1] == [hidden]


@pytest.mark.parametrize("make", [reader, menu])
def test_clicks_on_the_track_page_to_the_end_and_back(make):
    panel = make(50)
    assert bar(panel) == "##||||||||"
    for row, end in ((9, "||||||||##"), (0, "##||||||||")):
        for _ in range(12):
            if target := panel.rows(30, 11)[row][-1].target:
                assert panel.act(target.removeprefix("action:"))
        assert bar(panel) == end


@pytest.mark.parametrize("make", [reader, menu])
def test_what_fits_has_no_bar_and_the_bar_hides_no_text(make):
    assert not any(span.text in "│┃" for row in make(10).rows(30, 11) for span in row if span.text)
    assert not any("…" in span.text for row in make(50).rows(30, 11) for span in row)
