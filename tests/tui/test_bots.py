import multiprocessing
import os
from concurrent.futures import Future
from multiprocessing.connection import wait

import khgame
from khgame.tui.play.hints import HINT_BOT
from tests.tui.positions import SECRET, play, position
from tests.tui.terminal import playing

AGAINST_A_BOT = {"christian": "human", "muslim": "random"}


class Pondering:
    """Stands in for the other process, and answers only when told to."""

    def __init__(self, monkeypatch):
        self.asked = []
        monkeypatch.setattr("khgame.bots.pool.BotPool.ask", self._ask)

    def _ask(self, game, name, seat, seed):
        self.asked.append((name, Future()))
        return self.asked[-1][1]

    async def answer(self, screen, option):
        await screen.until(lambda: self.asked)
        self.asked.pop()[1].set_result(option)


async def test_a_bot_plays_in_another_process_and_its_hand_stays_hidden(saves):
    earlier = set(multiprocessing.active_children())
    async with playing(position(players=AGAINST_A_BOT), saves, table="shared") as screen:
        frames = screen.record()
        await screen.until(lambda: screen.decision.seat == "christian")
        (worker,) = set(multiprocessing.active_children()) - earlier
        assert worker.pid != os.getpid()
        held = screen.session.game.view("muslim").position.hand
        assert len(screen.position.discards) == 1
        assert not any(screen.session.content.cards[id].name in frame for id in held for frame in frames)
        assert not any("press Space" in frame for frame in frames)
    # The pool's own thread reaps it, so `join` and `is_alive` here would race with that.
    assert wait([worker.sentinel], 60)


async def test_the_screen_stays_alive_while_a_bot_thinks(saves, monkeypatch):
    Pondering(monkeypatch)
    async with playing(position(players=AGAINST_A_BOT), saves, table="shared") as screen:
        assert "MUSLIM thinks" in screen.text
        await screen.press("1", "enter", "/", *"cairo", "enter")
        assert "CAIRO" in screen.map
        await screen.press("h")
        assert "Blue Heron" in screen.side
        assert screen.position.hand_sizes["muslim"] == 4


async def test_a_bot_s_moves_are_shown_one_at_a_time_at_the_player_s_pace(saves, monkeypatch):
    bot = Pondering(monkeypatch)
    game = play(position(saladin="damascus", players=AGAINST_A_BOT), "card:m1", "activate:saladin", "go", "pass")
    async with playing(game, saves, table="shared", pace="step") as screen:
        await bot.answer(screen, "march:an-nabk")
        await screen.until(lambda: "Damascus › An-Nabk" in screen.side)
        await bot.answer(screen, "march:homs")
        await screen.press("m", "m", "m", "m")
        assert screen.position.march.space == "an-nabk"
        await screen.press("space")
        await screen.until(lambda: screen.position.march.space == "homs")
        assert screen.scene.cursor == "homs"
        await screen.press(*"++++")
        assert "instant" in screen.footer
        for place in ("hama", "marat-an-numan"):
            await bot.answer(screen, f"march:{place}")
        await screen.until(lambda: screen.position.march.space == "marat-an-numan")


async def test_a_seat_passes_between_a_person_and_a_bot_in_mid_game(saves, monkeypatch):
    bot = Pondering(monkeypatch)
    async with playing(position(), saves, table="shared") as screen:
        frames = screen.record()
        await screen.press("@")
        await screen.choose("Muslim")
        await screen.choose("random")
        await bot.answer(screen, "card:m3")
        await screen.until(lambda: screen.decision.kind == "use")
        assert "The Muslim seat passes to the random bot" in screen.side
        screen.session.autosave.wait()
        assert khgame.load(saves / "game.json").players == AGAINST_A_BOT
        await screen.press("@")
        await screen.choose("Muslim")
        await screen.choose("human")
        assert not any(word in frame for word in SECRET.values() for frame in frames)
        await screen.press("space")
        assert "Use Green Jackal" in screen.side


async def test_a_hint_shows_what_the_bot_would_do_and_does_not_do_it(saves, monkeypatch):
    bot = Pondering(monkeypatch)
    async with playing(position(), saves) as screen:
        await screen.press("!")
        assert bot.asked[0][0] == HINT_BOT
        await bot.answer(screen, "card:m2")
        await screen.until(lambda: "would choose: Green Ibex" in screen.footer)
        assert "►2 Green Ibex" in screen.side
        assert screen.decision.kind == "card"


async def test_there_is_no_hint_behind_a_curtain(saves, monkeypatch):
    bot = Pondering(monkeypatch)
    async with playing(position(), saves, table="shared") as screen:
        await screen.press("!")
        assert not bot.asked


async def test_a_bot_that_fails_names_no_card_and_can_be_tried_again(saves, monkeypatch):
    bot = Pondering(monkeypatch)
    async with playing(position(players=AGAINST_A_BOT), saves, table="shared") as screen:
        await screen.until(lambda: bot.asked)
        bot.asked.pop()[1].set_exception(KeyError("Green Ibex"))
        await screen.until(lambda: "The random bot has stopped (KeyError)" in screen.side)
        assert SECRET["muslim"] not in screen.text
        await screen.press("space")
        await bot.answer(screen, "card:m1")
        await screen.until(lambda: screen.decision.kind == "use")
