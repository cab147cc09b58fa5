"""Keys keep their meaning, Enter is safe, a slip can be undone, and chores take one key."""

import re
import string

import pytest
from attrs import evolve

from khgame import catalog
from khgame.games.kingdom.entries import Fought, Rolled, SiegeEventPlayed
from khgame.games.kingdom.queries.press import press_answer, press_odds
from khgame.games.kingdom.rules.actions import END_ACTION, Action
from khgame.games.kingdom.rules.losses import inflict
from khgame.games.kingdom.screen.scripts import MarchOn, PressOn
from tests.games.kingdom.build import where
from tests.games.kingdom.rules.test_retreat import MINOR, battle
from tests.tui.positions import HANDS, at_banyas, at_tiberias, on_the_march, play, position
from tests.tui.terminal import SMALL, playing


def besieging(resistance=None, dice=()):
    """Saladin has laid siege to Tiberias, and is to play his next card."""
    game = play(at_tiberias(dice=(1, 1)), "decline", "withdraw", "besiege")

    def arrange(state):
        state.stack[state.stack.index(END_ACTION) :] = Action("christian"), Action("muslim")
        state.script = tuple(dice)
        if resistance is not None:
            state.sieges = {"tiberias": evolve(state.sieges["tiberias"], resistance=resistance)}

    game.edit(arrange)
    return game


def logged(screen, kind):
    return [entry for entry in screen.session.game.view().entries(0) if isinstance(entry, kind)]


def marked(screen):
    return screen.scene.prompt.listing.marked and screen.scene.prompt.listing.marked.label


# The opening.


@pytest.mark.parametrize(
    ("scenario", "places"),
    [
        ("A", ("constantinople", "iconium")),
        ("B", ("edessa",)),
        ("C", ("cairo",)),
        ("D", ("acre", "jerusalem", "damascus")),
        ("F", ("damietta", "cairo")),
        ("G", ("damascus", "acre")),
    ],
)
async def test_a_scenario_opens_on_its_war_and_is_there_for_the_first_card(scenario, places, saves):
    async with playing(catalog.new_game(scenario, 1), saves, size=SMALL) as screen:
        assert all(screen.cell_of(place) for place in places)
        while screen.decision.kind != "card":
            await screen.press("y")
        assert all(screen.cell_of(place) for place in places)


async def test_a_scenario_that_names_no_front_opens_on_the_defender_s_richest_country(saves):
    game = position()
    content = evolve(game.content, scenario=evolve(game.content.scenario, front=None))
    async with playing(type(game).start(game.rules, content, 1), saves, size=SMALL) as screen:
        assert screen.cell_of("acre")


# A key means one thing.


@pytest.mark.parametrize("start", ["damascus", "aleppo", "baalbek"])
async def test_a_place_is_plotted_by_its_name_from_anywhere(start, saves):
    async with playing(on_the_march(saladin=start), saves, size=SMALL) as screen:
        await screen.press(*"Homs")
        assert screen.scene.marks().route[-1] == "homs"


async def test_the_initial_beside_a_listed_step_plots_that_step(saves):
    async with playing(on_the_march(), saves, size=SMALL) as screen:
        assert "A ↑ An-Nabk" in screen.side
        await screen.press("A")
        assert screen.scene.marks().route == ("damascus", "an-nabk")


async def test_the_name_of_a_place_out_of_reach_plots_nothing(saves):
    async with playing(on_the_march(), saves, size=SMALL) as screen:
        await screen.press(*"Ha")
        assert screen.scene.marks().route[-1] == "hama"
        await screen.press(*"rran")
        assert "Harran is out of reach" in screen.footer
        await screen.press("enter")
        assert screen.position.march.space == "damascus"


async def test_enter_chooses_no_retreat_until_one_is_marked(saves):
    game = battle("bosra", "al-azraq-oasis", MINOR)
    async with playing(game, saves, size=SMALL, table="open") as screen:
        await screen.press("enter")
        assert game.decision.kind == "retreat"
        await screen.press("J", "enter")
        assert where(game, "barbarossa") == "jerusalem"


async def test_one_escape_cancels_a_typed_route(saves):
    async with playing(on_the_march(), saves, size=SMALL) as screen:
        unplotted = screen.scene.marks().route
        await screen.press(*"Ham")
        assert screen.scene.marks().route != unplotted and "Esc cancel" in screen.footer
        await screen.press("escape")
        assert screen.scene.marks().route == unplotted


async def test_no_letter_or_digit_marches_an_army(saves):
    async with playing(on_the_march(), saves, size=SMALL) as screen:
        before = screen.session.game.last_move
        for key in (*string.ascii_uppercase, *string.digits, *"qweadzxc"):
            await screen.press(key, key)
            assert screen.session.game.last_move is before, key
            while screen.scene.typing or len(screen.scene.marks().route) > 1:
                await screen.press("escape")


async def test_stop_is_not_taken_for_either_end_of_a_plotted_route(saves):
    async with playing(on_the_march(), saves, size=SMALL) as screen:
        await screen.press("w", ".")
        assert "A route is plotted" in screen.footer
        assert screen.position.march.space == "damascus"


async def test_a_leader_is_marked_by_his_name_and_the_other_uses_keep_their_digits(saves):
    async with playing(position("christian"), saves, size=SMALL) as screen:
        keys = []
        for card in "13":
            await screen.press(card)
            keys.append({item.label.split()[0]: item.key for item in screen.scene.prompt.listing.items if item.run})
            await screen.press("escape")
        assert [(each["Play"], each["Vassal"], each["Pass"]) for each in keys] == [("3", "4", "9")] * 2
        await screen.press("1", *"Raym")
        assert screen.decision.kind == "use"
        await screen.press("enter")
        assert "Who marches with Raymond III?" in screen.side


async def test_the_event_is_listed_before_the_junior_leaders(saves):
    async with playing(position("christian"), saves, size=SMALL) as screen:
        await screen.press("1")
        assert (
            screen.side.index("Activate Guy")
            < screen.side.index("Play the event")
            < screen.side.index("Activate Reynald")
        )


async def test_lay_siege_keeps_its_key_after_a_refused_call(saves):
    async with playing(play(at_tiberias(dice=(1, 1, 1)), "decline", "withdraw"), saves, size=SMALL) as screen:
        assert "2 Lay siege" in screen.side
        await screen.press("1", "1")
        assert "2 Lay siege" in screen.side
        assert screen.position.strongholds["tiberias"].siege is None


# Enter is safe.


async def test_enter_makes_no_hopeless_call_and_takes_no_step(saves):
    game = play(position("christian", guy="nablus"), "card:c1", "activate:guy", "go", "pass")
    game.edit(lambda state: setattr(state, "failed_calls", {"ras-al-ma": 3}))
    for space in ("belvoir", "al-ashtara", "ras-al-ma"):
        game.choose(f"march:{space}")
    async with playing(game, saves, size=SMALL) as screen:
        assert "Call for surrender: 0%" in screen.side
        assert marked(screen) == "Lay siege"
    async with playing(at_banyas(), saves, size=SMALL) as screen:
        await screen.press("enter", "enter")
        assert screen.position.march.space == "banyas"


@pytest.mark.parametrize(("resistance", "default"), [(4, "Wait"), (0, "Assault")])
async def test_enter_assaults_only_at_good_odds(resistance, default, saves):
    game = play(besieging(resistance, dice=(1, 1, 1)), "card:m2", "press:tiberias")
    while game.decision.kind != "assault":
        game.choose("skip" if "skip" in game.decision.ids else game.decision.suggestion)
    async with playing(game, saves, size=SMALL) as screen:
        assert marked(screen).startswith(default)


# A slip can be undone.


@pytest.mark.parametrize("key", ["u", "escape"])
async def test_the_unit_picker_goes_back_to_the_use_and_then_to_the_cards(key, saves):
    async with playing(position(), saves, size=SMALL, table="shared") as screen:
        await screen.press("space", "1", "enter")
        assert screen.decision.kind == "form-column"
        await screen.press(key)
        assert "Use Green Falcon [3] for what?" in screen.side
        await screen.press(key)
        assert "play which card?" in screen.side


# Chores.


async def test_one_key_presses_a_siege_to_the_storming(saves):
    async with playing(besieging(1, dice=(4, 4, 1, 6, 1)), saves, size=SMALL) as screen:
        await screen.press("1")
        assert re.search(r"1 Press the siege of Tiberias:\W+it falls \d+%", screen.side)
        await screen.press("1")
        assert screen.position.strongholds["tiberias"].side == "muslim"
        assert "Fortunes of War" in [roll.what for roll in logged(screen, Rolled)]
        assert "Tiberias" in screen.text.partition("What has happened")[2]


async def test_a_whole_press_makes_no_assault_at_poor_odds_and_does_not_outlast_its_card(saves):
    async with playing(besieging(4, dice=(3, 3, 1, 3, 3, 1)), saves, size=SMALL) as screen:
        await screen.press("1", "enter")
        assert (screen.decision.seat, logged(screen, Fought)) == ("christian", [])
        await screen.press("3", "9", "1", "2")
        assert screen.decision.kind == "fortunes"


@pytest.mark.parametrize("resistance", [1, 3])
def test_the_odds_of_a_press_are_how_often_the_place_falls(resistance):
    game = play(besieging(resistance), "card:m2")
    odds, fell, games = press_odds(game, "press:tiberias", "tiberias"), 0, 400
    for seed in range(games):
        trial = play(game.resample("muslim", seed), "press:tiberias")
        while trial.state.pressed:
            decision = trial.decision
            trial.choose(press_answer(decision) if decision.kind in ("fortunes", "assault") else decision.suggestion)
        fell += trial.state.holder["tiberias"] == "muslim"
    assert 0.05 < odds.falls < 0.95
    assert fell / games == pytest.approx(odds.falls, abs=0.06)


def test_a_march_goes_on_only_while_nothing_else_has_changed():
    onward = MarchOn(("damascus", "banyas", "tiberias"), on_the_march().view().position)
    game = at_banyas()
    assert onward(game.decision, game.view()) == "march:tiberias"
    game.edit(lambda state: inflict(state, "christian", "tiberias", "outside", 1, "battle"))
    assert onward(game.decision, game.view()) is None


def test_a_whole_press_asks_again_once_the_besieged_have_played_a_card():
    game = play(besieging(2, dice=(1, 1)), "card:m2")
    onward = PressOn(game.view().logged)
    play(game, "press:tiberias")
    while game.decision.kind != "fortunes":
        game.choose(game.decision.suggestion)
    assert onward(game.decision, game.view()) == "roll"
    game.edit(lambda state: state.record(SiegeEventPlayed("christian", "tiberias", "drill")))
    assert onward(game.decision, game.view()) is None


async def test_the_suggested_losses_add_up(saves):
    game = position(saladin="damascus")
    game.edit(lambda state: inflict(state, "muslim", "damascus", "outside", 13, "battle"))
    async with playing(game, saves, size=(120, 40)) as screen:
        assert "Lose 13 steps" in screen.side
        shown = screen.side.partition("Suggested:")[2].partition("►")[0]
        steps = re.findall(r"(?:[Rr]educe|[Ee]liminate) [^,;×]+(?:×(\d+))?", shown)
        assert sum(int(count or 1) for count in steps) == 13


# What just happened.


async def test_the_other_side_s_card_and_march_are_beside_the_whole_hand_in_a_guided_game(saves):
    game = position(saladin="damascus", dice=(1,))
    since = game.view().logged
    play(game, "card:m1", "activate:saladin", "go", "pass", "march:an-nabk", "march:homs", "stop")
    async with playing(game, saves, size=SMALL, guided=True) as screen:
        screen.scene.news_since = since
        await screen.press("f", "f")
        assert all(name in screen.side for name, _ in HANDS["christian"].values())
        assert "Muslim plays Green Falcon" in screen.side
        assert "Saladin: Damascus › An-Nabk › Homs" in screen.side
        await screen.press("down")
        assert "Event: Draw 1 card." in screen.side
