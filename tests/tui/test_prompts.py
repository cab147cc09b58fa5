"""What every game's prompts keep to, shown on the example game with a few things added to it."""

import pytest
from attrs import evolve

from khgame.engine.steps import Caption, argument
from khgame.match.client import ASK
from khgame.tui.kit.text import Span
from khgame.tui.play import position_scene
from khgame.tui.play.presenter import Board, Pane, Presenter
from tests.example_game import new_auction
from tests.example_game.auction.rules import Bid
from tests.tui.hexmap.small_map import Stacks, scenery
from tests.tui.positions import play
from tests.tui.terminal import SMALL, playing

NAMES = {"0101": "Homs", "0202": "Hama", "0303": "Bir el-Abd", "0404": "Damascus"}


class Bare(Stacks):
    def contents(self, position, marks):
        return {}


class TwoMaps(Presenter):
    def __init__(self, rules, content, theme):
        super().__init__(rules, content, theme)

        def picture(close):
            return Bare(scenery(), close, theme)

        hexes = list(picture(True).areas)
        names = {hex: (NAMES.get(hex, hex),) for hex in hexes}
        coast = {hex: names[hex] for hex in hexes[:40]}
        self.boards = [Board("Coast", picture, coast, "0101"), Board("Hills", picture, {"0705": ("Summit",)}, "0705")]
        self.panes = [Pane(lambda *_, title=title: [(Span(title),)], lambda _: 2) for title in ("Market", "Purse")]

    def lesson(self, decision, view):
        return "Bid low, and {undo} is no help." if view.position.round == 1 else None


@pytest.fixture
def game(monkeypatch, auction_installed):
    game = new_auction()
    monkeypatch.setattr(position_scene, "presenter_for", lambda _, content, theme: TwoMaps(game.rules, content, theme))
    return game


def recaption(monkeypatch, change):
    usual = Bid.caption
    monkeypatch.setattr(Bid, "caption", lambda *given: change(int(argument(given[2])), usual(*given)))


@pytest.fixture
def places(monkeypatch):
    """Bids 0 to 3 are places."""
    hexes = list(NAMES)
    recaption(monkeypatch, lambda n, usual: Caption(f"To {NAMES[hexes[n]]}", place=hexes[n]) if n < 4 else usual)


def marked(screen):
    return screen.scene.prompt.listing.marked.label


async def test_a_place_is_marked_by_typing_its_name_and_taken_only_by_enter(game, places, saves):
    async with playing(game, saves, SMALL) as screen:
        await screen.press("D")
        assert (marked(screen), screen.scene.cursor, game.state.bids) == ("To Damascus", "0404", {})
        await screen.press("H")
        assert marked(screen) == "To Homs"
        await screen.press("H")
        assert marked(screen) == "To Hama"
        await screen.press("o", "z", "s", "enter")
        assert game.state.bids == {} and "No choice begins with Hozs" in screen.footer
        await screen.press("enter", *"Hoz", "backspace")
        assert (marked(screen), game.state.bids) == ("To Homs", {})
        await screen.press("escape", "A", "b")
        assert marked(screen) == "To Bir el-Abd"
        await screen.press("enter")
        assert game.state.bids == {"amber": 2}


async def test_no_capital_makes_a_move(game, saves):
    game = new_auction(rules=game.rules, coins=20)
    async with playing(game, saves, SMALL) as screen:
        await screen.press(*"ABCDEFGHIJKLMNOPQRSTUVWXYZ", "escape", "A", "A")
        assert (marked(screen), game.state.bids) == ("Bid 9 coins", {})


async def test_a_list_does_not_renumber_while_it_is_being_answered(game, saves, monkeypatch):
    def pick_again(step, state, choice):
        state.bids = {**state.bids, step.seat: int(argument(choice))}
        state.push(step)

    monkeypatch.setattr(Bid, "sealed", False)
    monkeypatch.setattr(Bid, "answer", pick_again)
    monkeypatch.setattr(
        Bid, "options", lambda _, state: [f"bid:{n}" for n in range(state.bids.get("amber", -1) + 1, 7)]
    )
    async with playing(game, saves, SMALL) as screen:
        await screen.press("2", "4")
        assert screen.session.game.state.bids == {"amber": 3}
        assert [item.key for item in screen.scene.prompt.listing.items] == ["5", "6", "7"]


@pytest.mark.parametrize(("unsafe", "bids"), [(0, {"amber": 0}), (2, {"amber": 2}), (7, {})])
async def test_enter_never_takes_an_unsafe_choice(game, saves, monkeypatch, unsafe, bids):
    recaption(monkeypatch, lambda n, usual: evolve(usual, unsafe=n < unsafe))
    async with playing(game, saves, SMALL) as screen:
        await screen.press("enter")
        assert game.state.bids == bids


async def test_up_and_down_move_the_mark_until_left_or_right_goes_to_the_map(game, saves):
    async with playing(game, saves, SMALL) as screen:
        await screen.press("down", "down", "up")
        assert (marked(screen), screen.scene.cursor) == ("Bid 1 coin", "0101")
        await screen.press("right")
        beside = screen.scene.cursor
        await screen.press("down")
        assert marked(screen) == "Bid 1 coin" and len({"0101", beside, screen.scene.cursor}) == 3
        await screen.press("tab", "down")
        assert marked(screen) == "Bid 2 coins"


async def test_a_script_goes_on_answering_for_its_seat_after_the_others_have(game, saves):
    later = iter([ASK, "bid:2"])
    async with playing(game, saves, SMALL) as screen:
        screen.scene.answer("bid:1", then=lambda decision, view: next(later))
        await screen.press("1", "1")
        assert (screen.scene.asked.seat, screen.position.round) == ("amber", 2)
        await screen.press("1", "1", "1")
        assert (screen.scene.asked.seat, game.state.bids) == ("blue", {"amber": 2})


@pytest.mark.parametrize("gap", [0, 0.1])
async def test_a_doubled_key_does_not_make_two_sealed_answers(game, saves, gap):
    play(game, "bid:0", "bid:0")
    async with playing(game, saves, SMALL) as screen:
        await screen.press("2")
        await screen.press("2", after=gap)
        assert (game.state.round, game.state.bids) == (2, {}) and "too soon" in screen.footer
        await screen.press("2")
        assert game.state.bids == {"amber": 1}


async def test_a_game_may_have_two_maps_and_several_panes(game, saves):
    async with playing(game, saves, SMALL) as screen:
        assert "Coast" in screen.map and "Market" in screen.text and "Purse" in screen.text
        await screen.command("other map")
        assert "Hills" in screen.map and screen.scene.cursor == "0705"
        await screen.press("/", *"hama", "enter")
        assert "Coast" in screen.map and screen.scene.cursor == "0202"


async def test_the_guide_leaves_what_happened_in_sight_and_ends_with_a_word(game, saves):
    async with playing(game, saves, SMALL, guided=True) as screen:
        assert "Bid low, and [u] is no help." in screen.text and "─ Log" in screen.text
        await screen.press("3", "1", "1")
        assert "That was the last lesson" in screen.text and "Amber buys the lot" in screen.text
        await screen.press("1")
        assert "Guide" not in screen.text


async def test_a_lone_players_recap_after_a_resume_has_just_what_they_have_not_seen(game, saves):
    for choice in ("bid:3", "bid:0", "bid:0", "bid:0", "bid:2", "bid:0"):
        game.choose(choice)
    game.players = {"amber": "human", "blue": "random", "coral": "random"}
    async with playing(game, saves, SMALL, table="shared", pace="step") as screen:
        assert "Blue buys the lot" in screen.side and "Amber buys" not in screen.side.partition("happened")[2]
    assert game.settings.seen["amber"] == game.state.logged


async def test_news_with_no_room_beside_the_map_takes_rows_from_it_until_the_cursor_moves(game, saves):
    game = new_auction(rules=game.rules, rounds=10, coins=20)
    for _ in range(8 * 3):
        game.choose("bid:1" if game.decision.seat == "blue" else "bid:0")
    game.players = {"amber": "human", "blue": "random", "coral": "random"}
    game.settings = evolve(game.settings, seen={"amber": 0})
    async with playing(game, saves, SMALL, table="shared", pace="step") as screen:
        assert screen.text.count("Blue buys the lot") >= 5 and "Market" not in screen.text
        assert " more, in the log" in screen.text
        shrunk = screen.scene.layout.map.height
        await screen.press("right")
        assert "Market" in screen.text and screen.scene.layout.map.height > shrunk
