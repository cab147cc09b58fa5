"""After the game, on the screen: the review, a hint, playing on, great events, the record and a rematch."""

import pytest

import khgame
from khgame.bots import make_bot
from khgame.engine.record.replay import Replay
from khgame.lab.batch import play_out
from khgame.review.findings import Review
from khgame.review.history import history
from khgame.tui.kit.actions import Keymap
from khgame.tui.menu.menu_scene import MenuScene
from khgame.tui.play.replay_scene import ReplayScene
from tests.games.kingdom.build import activate, army, play, position
from tests.playing import at_first_card
from tests.review.build import a_point
from tests.tui.terminal import SMALL, playing, terminal


def finished(seed=3, **players):
    game = khgame.new_game("A", seed=seed)
    list(play_out(game, {seat: make_bot("captain", 1, seat) for seat in game.seats}))
    game.players = {"christian": "human", "muslim": "captain"} | players
    return game


@pytest.mark.slow
async def test_a_review_shows_its_progress_and_leads_to_each_turning_point(saves):
    async with playing(finished(), saves, SMALL) as screen:
        await screen.choose("Review the game")
        assert "0%" in screen.side
        await screen.until(lambda: "chances of winning" in screen.text)
        await screen.press("1")
        first = screen.scene.index
        assert "Turning point 1 of" in screen.side
        await screen.press(")")
        assert "Turning point 2 of" in screen.side and screen.scene.index >= first
        await screen.press("(", "a", "9")
        assert "Usual" in screen.side


async def test_a_review_is_stopped_by_closing_its_panel(saves):
    async with playing(finished(), saves) as screen:
        await screen.choose("Review the game")
        reviewer = screen.scene.panel._reviewer
        assert reviewer.busy and screen.footer.count("Esc") == 1 and "Esc stop" in screen.footer
        await screen.press("escape")
        assert not reviewer.busy and "REPLAY" in screen.text


@pytest.mark.slow
async def test_a_replay_gives_a_hint_and_plays_on_as_a_new_game(saves):
    khgame.save(game := finished(), saves / "old.json")
    kept = (saves / "old.json").read_bytes()
    async with terminal(lambda app: ReplayScene(app, Replay(game), saves / "old.json")) as screen:
        await screen.press("]", "]", "]", "!")
        await screen.until(lambda: "The marshal would choose" in screen.side)
        shown = screen.scene.view.position
        await screen.press("+", "enter")
        assert screen.scene.match.game.view(screen.scene.seat).position.stacks == shown.stacks
        assert screen.scene.path != saves / "old.json"
    assert (saves / "old.json").read_bytes() == kept


async def test_the_hint_at_a_mistake_is_the_reviews_line(saves):
    replay = Replay(finished())
    point = a_point(move=40, seat=replay.movers()[41], mistake=True, better="Wait › And see", expected=0.4)
    async with terminal(lambda app: ReplayScene(app, replay, saves / "old.json")) as screen:
        screen.scene.study._review = Review((), (point,), {}, replay.seats)
        await screen.press(")")
        assert "The marshal prefers: Wait › And see" in screen.side
        await screen.press("!")
        assert "The marshal would choose: Wait › And see" in screen.side


async def test_playing_on_keeps_the_players_own_seat_and_leaves_for_the_menu(saves):
    async with playing(finished(christian="captain", muslim="human"), saves) as screen:
        await screen.choose("Replay the game")
        assert screen.scene.seat == "christian"
        await screen.press("+", "enter")
        assert screen.session.players == {"christian": "captain", "muslim": "human"}
        await screen.press("ctrl+o")
        assert isinstance(screen.scene, MenuScene)


async def test_no_hint_is_given_for_a_covered_hand(saves):
    game = at_first_card("D")
    async with terminal(lambda app: ReplayScene(app, Replay(game), saves / "old.json")) as screen:
        await screen.press("!")
        assert "keeps its secrets" in screen.side


async def test_the_result_stands_beside_history_and_offers_a_rematch_with_sides_swapped(saves):
    async with playing(finished(), saves) as screen:
        assert history("kingdom").scenarios["A"].aftermath[:30] in screen.side
        await screen.choose("Rematch")
        assert screen.session.players == {"christian": "captain", "muslim": "human"}
        assert screen.session.game.result is None and screen.scene.path.name != "game.json"


async def test_the_record_counts_each_finished_game_once_by_side_and_opponent(saves):
    won, lost = khgame.new_game("D"), khgame.new_game("D")
    for game, loser in ((won, "muslim"), (lost, "christian")):
        game.players = {"christian": "human", "muslim": "marshal"}
        game.resign(loser)
    for name, game in {"won": won, "copy": won, "lost": lost, "open": khgame.new_game("A")}.items():
        khgame.save(game, saves / f"{name}.json")
    async with terminal() as screen:
        await screen.choose("Your record")
        assert "1-0-1" in screen.text and "Christian against marshal" in screen.text
        await screen.press("enter", "y")
        assert screen.session.players == {"christian": "marshal", "muslim": "human"}


async def test_a_great_event_has_a_banner_until_a_later_key(saves):
    game = play(activate(position(army("saladin", 8, at="as-salt")), "saladin"), "march:jerusalem")
    game.edit(lambda state: setattr(state, "script", (6,)))
    title = history("kingdom").events["jerusalem falls to the muslim"].title.upper()
    async with playing(game, saves, SMALL) as screen:
        await screen.choose("Call for surrender")
        assert title in screen.map
        await screen.press("home", after=0.5)
        assert title in screen.map
        await screen.press("home", after=3)
        assert title not in screen.map


def test_a_players_own_key_wins_over_one_that_a_later_release_adds():
    keys = Keymap({"last": ["a"], "first": ["+"]})
    assert (keys.action("a", ["replay"]), keys.shown("play_on")) == ("last", "")
