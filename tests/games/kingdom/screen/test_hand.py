"""Card names can be read at any size."""

import re
from types import SimpleNamespace

import pytest
from attrs import evolve

from khgame import catalog
from khgame.games.kingdom.screen import status
from khgame.tui.kit.text import TEXT, width_of


@pytest.mark.parametrize(("width", "height"), [(45, 3), (45, 2), (31, 9), (35, 3)])
@pytest.mark.parametrize("size", [2, 7, 9])
def test_a_card_s_name_is_cut_only_between_words(size, width, height):
    view = catalog.new_game("D", 1).view("muslim")
    cards = view.content.cards
    ids = list(cards)
    for start in range(0, len(ids) - size, size):
        hand = ids[start : start + size]
        holding = SimpleNamespace(seat=view.seat, content=view.content, position=evolve(view.position, hand=hand))
        _, *rows = status.hand(holding, width, height)
        text = "".join(span.text for row in rows for span in row)
        named = {span.target.removeprefix("option:card:") for row in rows for span in row} & set(hand)
        assert len(rows) < height
        assert all(width_of(row) <= width for row in rows)
        assert text.count("[") == size
        for span in (
            span
            for row in rows
            for span in row
            if span.target.startswith("option") and span.ink is TEXT and span.text.strip()
        ):
            name = cards[span.target.removeprefix("option:card:")].name
            assert re.search(rf"\b{re.escape(span.text.strip(' …'))}(?!\w)", name)
        if (size, width, height) == (7, 45, 3):
            assert len(named) >= 6
        assert named or height == 2
