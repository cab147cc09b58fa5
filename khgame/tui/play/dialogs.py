"""Panels that change how a game is being played: going back, resigning, the seats, the save's place."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from khgame.engine.errors import SaveError
from khgame.engine.record.rewind import TurningPoint
from khgame.engine.saving import savefile
from khgame.match.save_folder import SaveFolder
from khgame.tui.kit.config import PACES, Mode, Pace
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Form, Menu, Panel
from khgame.tui.play.seating import MODES, choice_of, players

if TYPE_CHECKING:
    from khgame.tui.play.play_scene import PlayScene

_PACES: Mapping[Pace, str] = {
    pace: "Wait for a key at each move." if seconds is None else f"{seconds:g} seconds a move."
    for pace, seconds in PACES.items()
}


def take_back(scene: "PlayScene", ask: Callable[[TurningPoint, str], None] | None = None) -> Panel:
    """`ask` puts the proposal to players who are not at this keyboard."""
    session = scene.session
    public = session.view(None)

    def propose(point: TurningPoint, what: str) -> None:
        go = partial(scene.rewound, partial(session.take_back, point))
        question = f"Go back to before: {what}\nIt will be logged. The dice will be new and the deck reshuffled."
        if len(session.mine) > 1 and scene.hotseat.secretive(session.mine):
            scene.confirm("Do you both agree?", question, "Yes, we agree", go)
        else:
            scene.confirm("Go back?", question, "Yes, go back", go)

    points = session.turning_points()
    lines = public.lines()
    items = []
    for point in points:
        told = lines[point.logged :][: point.entries]
        unseen = f"What {point.seat.title()} chose after: {lines[point.logged - 1].text}" if point.logged else ""
        what = next((line.text for line in told if not line.heading), unseen or "The first decision")
        when = next((line.text.partition(":")[0] for line in reversed(lines[: point.logged]) if line.heading), "")
        place = next((line.place for line in told if line.place), None)
        items.append(
            Item(what, partial(ask or propose, point, what), note=when, place=place, ink=scene.seat_ink(point.seat))
        )
    lead = "Undo stops at a roll, a revealed card or the other side's decision. Further than that, go back to before:"
    return Menu("Go back", lambda: items, lead=lead, wide=True)


def look_at_hand(scene: "PlayScene", seat: str) -> Panel:
    """Both players are watching, so the key alone must not show a hand."""

    def theme() -> None:
        scene.panels.clear()
        scene.lift_curtain()
        scene.act("hand")

    item = Item(f"I am the {seat.title()} player", theme, scene.keys.shown("proceed"), action="proceed")
    return Menu(f"{seat.title()} hand", lambda: [item], lead="The other player should look away.", index=None)


def resign(scene: "PlayScene") -> Panel:
    def give_up(seat: str) -> None:
        scene.session.resign(seat)
        scene.changed()

    items = [
        Item(f"The {seat.title()} player resigns", partial(give_up, seat), str(key))
        for key, seat in enumerate(scene.session.mine, 1)
    ]
    items.append(Item("Play on", lambda: None, scene.keys.shown("no"), action="no"))
    return Menu("Resign", lambda: items, lead="This ends the game.", index=len(items))


def seats(scene: "PlayScene") -> Panel:
    session, hotseat = scene.session, scene.hotseat

    def reseat(seat: str, player: str) -> None:
        if player != session.players[seat]:
            hotseat.cover(reseated=True)
            session.reseat(seat, player)
            scene.panels.clear()
            scene.changed()

    def use_mode(mode: Mode) -> None:
        hotseat.mode = mode
        hotseat.cover()
        scene.panels.clear()
        scene.changed()

    def set_mode(mode: Mode) -> None:
        if mode == "open" and hotseat.mode != "open":
            scene.confirm(
                "Open hands?",
                "Each hand will be shown with no hand-over.",
                "Yes, we agree",
                partial(use_mode, mode),
            )
        else:
            use_mode(mode)

    def items() -> list[Item]:
        return [
            *(
                choice_of(scene, seat.title(), session.players[seat], players(), partial(reseat, seat))
                for seat in session.seats
            ),
            choice_of(scene, "Table", hotseat.mode, MODES, set_mode),
            choice_of(scene, "Bots' pace", session.pace, _PACES, partial(setattr, session, "pace")),
        ]

    return Menu("Seats", items, stay=True)


def before_leaving(scene: "PlayScene", leave: Callable[[], None]) -> None:
    """Leave at once, unless the game cannot be saved."""
    session = scene.session
    session.autosave.wait()
    if session.autosave.problem:
        session.carry_on()
        session.autosave.wait()
    if problem := session.autosave.problem:
        items = [
            *_elsewhere(scene),
            Item("Yes, leave", leave, scene.keys.shown("yes"), action="yes"),
            Item("No", lambda: None, scene.keys.shown("no"), action="no"),
        ]
        lead = f"Leave, and lose what has not been saved?\n{problem}"
        scene.panels.clear()
        scene.open(Menu("Not saved", lambda: items, lead=lead, index=len(items), wide=True))
    else:
        leave()


def name_save(scene: "PlayScene") -> Panel:
    """A new name; or, for a game that cannot be saved, a choice of that or another folder."""
    autosave = scene.session.autosave
    autosave.wait()
    if autosave.problem:
        return Menu("Not saved", partial(_elsewhere, scene), lead=autosave.problem, wide=True)
    return _another_name(scene)


def _elsewhere(scene: "PlayScene") -> list[Item]:
    return [
        Item("Save in another folder", lambda: scene.open(_another_folder(scene)), "1"),
        Item("Save under another name", lambda: scene.open(_another_name(scene)), "2"),
    ]


def _another_name(scene: "PlayScene") -> Panel:
    autosave = scene.session.autosave

    def rename(name: str) -> None:
        autosave.wait()
        # A file that could not be written over may be another process's game.
        old, ours = autosave.path, not autosave.problem
        autosave.move(scene.session.game, old if name == old.stem else SaveFolder(old.parent).named(name))
        if ours and autosave.path != old:
            savefile.remove(old)
        scene.say(f"Saved as {name}.")

    return Form("Name the save", f"It is now called {autosave.path.stem}. Its new name:", rename)


def _another_folder(scene: "PlayScene") -> Panel:
    autosave = scene.session.autosave

    def move(typed: str) -> None:
        folder = os.path.expanduser(typed.strip("\"'"))
        if not os.path.isdir(folder):
            raise SaveError("There is no such folder.")
        autosave.move(scene.session.game, SaveFolder(Path(folder).absolute()).free(autosave.path.stem))
        scene.say(f"Saved in {autosave.path}")

    return Form("Another folder", "The folder to save in from now on, such as ~ for your home:", move)
