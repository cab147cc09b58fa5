import pytest

import khgame
from khgame import catalog
from khgame.engine.match_settings import StandingOrder
from tests.benchmarks import visits
from tests.tui.positions import position
from tests.tui.terminal import SMALL, playing

C = "christian"


async def test_one_key_sets_the_usual_orders_and_one_clears_them_all(saves):
    async with playing(position(C, saladin="damascus", guy="acre"), saves, size=SMALL, table="shared") as screen:
        scene, held_back = screen.scene, StandingOrder(C, "intercept", "guy")
        scene.set_orders(C, [held_back, StandingOrder(C, "intercept-if", "never")])
        await screen.press("space", "s", "1")
        assert scene.orders(C) == scene.match.rules.usual_orders(C) | {held_back}
        assert "at 65%+ to win" in screen.text
        await screen.press("2")
        assert not scene.orders(C)


async def test_a_line_goes_through_its_conditions_and_back_to_asking(saves):
    async with playing(position(C, saladin="damascus", guy="acre"), saves, table="shared") as screen:
        await screen.press("space", "s")
        for subjects in (["50"], ["65"], ["80"], ["never"], []):
            await screen.choose("Intercept")
            assert [order.subject for order in screen.scene.orders(C)] == subjects


@pytest.mark.parametrize("id", ["kingdom", "norman", "guiscard", "malta", "outremer"])
async def test_every_usual_order_has_a_line_on_which_it_can_be_lifted(id, saves):
    game = khgame.new_game(next(iter(catalog.RULESETS[id].scenarios())), seed=1)
    async with playing(game, saves, table="open") as screen:
        for seat in game.seats:
            listed = {each.order for each in screen.scene.presenter.order_choices(seat, game.view(seat), ())}
            assert frozenset() < game.rules.usual_orders(seat) <= listed


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["A", "hastings", "calabria", "st-elmo", "chronicle-begins"])
def test_the_usual_orders_see_a_whole_game_through(scenario):
    game, made = visits.play(scenario, 1, usual=True)
    assert game.result
    assert game.rules.windows.difference({"sway"}).isdisjoint(made)
