"""The actions of a game in play, other than answering its question."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve

from khgame.engine.record import branching
from khgame.match.pace import PACES
from khgame.tui.kit.panels import Reader
from khgame.tui.kit.text import sections
from khgame.tui.play import dialogs
from khgame.tui.play.replay_scene import ReplayScene

if TYPE_CHECKING:
    from khgame.tui.play.play_scene import PlayScene


def table(scene: "PlayScene") -> dict[str, Callable[[], object]]:
    terminal = scene.terminal
    panels = {"seats": dialogs.seats, "name_save": dialogs.name_save, "resign": dialogs.resign}
    actions: dict[str, Callable[[], object]] = {
        "back": partial(_back, scene),
        "undo": partial(undo, scene),
        "take_back": partial(scene.show, "undo", partial(dialogs.take_back, scene)),
        "question": partial(scene.show, "question", lambda: Reader(scene.prompt.title, {"": scene.prompt.in_full})),
        "hint": scene.hint.ask,
        "guide": partial(_toggle_guide, scene),
        "proceed": scene.match.hurry,
        "faster": partial(_change_pace, scene, 1),
        "slower": partial(_change_pace, scene, -1),
        "review": lambda: terminal.visit(_replay(scene)),
        "analysis": lambda: terminal.visit(_replay(scene, "analysis")),
        "history": partial(scene.show, "history", partial(_history, scene)),
        "rematch": partial(_rematch, scene),
        "next_episode": partial(_next_episode, scene),
        "quit": partial(dialogs.before_leaving, scene, terminal.stop),
        "menu": partial(dialogs.before_leaving, scene, terminal.leave),
        **{action: partial(scene.show, action, partial(make, scene)) for action, make in panels.items()},
    }
    if scene.keys.shown("watch"):
        actions["watch"] = partial(_watch, scene)
    if "hand" in scene.actions:
        actions["hand"] = partial(_hand, scene, scene.actions["hand"])
    if scene.presenter.standing_orders:
        actions["orders"] = partial(_orders, scene)
    return actions


def _back(scene: "PlayScene") -> None:
    if scene.map.step_back():
        return
    # It backs out of what is being chosen. Only the undo key goes on past another seat's answer.
    if scene.client.can_undo and scene.match.game.can_undo:
        undo(scene)
    elif scene.hotseat.showing and scene.hotseat.secretive:
        scene.hotseat.cover()
        scene.ask()


def undo(scene: "PlayScene") -> None:
    if scene.client.can_undo:
        scene.client.undo()
        scene.went_back()
    else:
        scene.actions["take_back"]()


def _hand(scene: "PlayScene", show: Callable[[], object]) -> None:
    if scene.hotseat.showing is not None:
        show()
    elif decision := scene.in_view:
        scene.show("hand", partial(dialogs.look_at_hand, scene, decision.seat))
    else:
        scene.say("No hand may be shown just now.")


def _orders(scene: "PlayScene") -> None:
    if scene.seat in scene.client.mine:
        scene.show("orders", partial(dialogs.standing_orders, scene, scene.seat))


def _toggle_guide(scene: "PlayScene") -> None:
    scene.guide.toggle()
    scene.ask()


def _change_pace(scene: "PlayScene", by: int) -> None:
    # A bot that waited for one player's key would hold up the others.
    slowest = 0 if scene.client.alone else 1
    paces, bots = list(PACES), scene.match.bots
    bots.pace = paces[min(max(paces.index(bots.pace) + by, slowest), len(paces) - 1)]
    if by > 0:
        scene.match.hurry()
    scene.say(f"Bots' pace: {bots.pace}")


def _replay(scene: "PlayScene", then: str | None = None) -> ReplayScene:
    return ReplayScene(scene.terminal, scene.replay(), scene.path, then=then, over=scene)


def _watch(scene: "PlayScene") -> None:
    if (logged := scene.presenter.worth_watching(scene.view)) is None:
        scene.say("There is nothing to watch yet.")
        return
    replay = _replay(scene)
    replay.watch(logged)
    scene.terminal.visit(replay)


def _next_episode(scene: "PlayScene") -> None:
    from khgame.tui.menu.new_game import offer_next_episode  # the menu is built on this package

    offer_next_episode(scene, scene.game, scene.path)


def has_history(scene: "PlayScene") -> bool:
    from khgame.tui.review.panels import beside_history

    return bool(beside_history(scene.view))


def _history(scene: "PlayScene") -> Reader:
    from khgame.tui.review.panels import beside_history

    return Reader("History", {"": partial(sections, beside_history(scene.view))})


def _rematch(scene: "PlayScene") -> None:
    from khgame.tui.menu.record import begin_beside  # the menu is built on this package

    terminal, game = scene.terminal, branching.rematch(scene.game)
    game.settings = evolve(game.settings, mode=scene.game.settings.mode)
    terminal.leave()
    terminal.visit(begin_beside(terminal, game, scene.path))
