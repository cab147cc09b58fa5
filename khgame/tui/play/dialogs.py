"""Panels that change how a game is being played: going back, resigning, the seats, the save's place."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from khgame.engine.errors import SaveError
from khgame.engine.files import user_path
from khgame.engine.match_settings import Mode, StandingOrder
from khgame.engine.record.rewind import RewindPoint
from khgame.match.match import STAND_IN
from khgame.match.pace import PACES, Pace
from khgame.match.save_folder import SaveFolder
from khgame.tui.kit.listing import Item
from khgame.tui.kit.panels import Form, Menu, Panel
from khgame.tui.kit.text import shorten
from khgame.tui.play.seating import MODES, choice_of, players, the_others

if TYPE_CHECKING:
    from khgame.tui.play.play_scene import PlayScene

#: How much of a heading of the log is enough to say when something happened.
_WHEN = 12
_PACES: Mapping[Pace, str] = {
    pace: "Wait for a key at each move." if seconds is None else f"{seconds:g} seconds a move."
    for pace, seconds in PACES.items()
}


def take_back(scene: "PlayScene", ask: Callable[[RewindPoint, str], None] | None = None) -> Panel:
    """`ask` puts the proposal to players who are not at this keyboard."""
    client = scene.client
    public = client.view(None)

    def go(point: RewindPoint) -> None:
        client.take_back(point)
        scene.went_back()

    def propose(point: RewindPoint, what: str) -> None:
        question = f"Go back to before: {what}\nIt will be logged. The dice will be new and any deck reshuffled."
        if len(client.mine) > 1 and scene.hotseat.secretive:
            everybody = "both" if len(client.mine) == 2 else "all"
            scene.confirm(f"Do you {everybody} agree?", question, "Yes, we agree", partial(go, point))
        else:
            scene.confirm("Go back?", question, "Yes, go back", partial(go, point))

    points = client.rewind_points()
    lines = public.lines()
    items = []
    for point in points:
        told = lines[point.logged :][: point.entries]
        unseen = f"What {point.seat.title()} chose after: {lines[point.logged - 1].text}" if point.logged else ""
        what = next((line.text for line in told if not line.heading), unseen or "The first decision")
        when = next((shorten(line.text, _WHEN) for line in reversed(lines[: point.logged]) if line.heading), "")
        place = next((line.place for line in told if line.place), None)
        items.append(
            Item(
                what, partial(ask or propose, point, what), note=when, place=place, ink=scene.presenter.ink(point.seat)
            )
        )
    stops = "a roll, a secret shown or another's decision" if scene.match.has_rivals else "a roll or a secret shown"
    return Menu(
        "Go back", lambda: items, lead=f"Undo stops at {stops}. Further than that, go back to before:", wide=True
    )


def look_at_hand(scene: "PlayScene", seat: str) -> Panel:
    """Everybody is watching, so the key alone must not show a hand."""

    def look() -> None:
        scene.panels.clear()
        scene.take_keyboard()
        scene.act("hand")

    item = Item(f"I am the {seat.title()} player", look, scene.keys.shown("proceed"), action="proceed")
    lead = f"{the_others(scene.match.people).capitalize()} should look away."
    return Menu(f"{seat.title()} hand", lambda: [item], lead=lead, index=None)


def standing_orders(scene: "PlayScene", seat: str) -> Panel:
    """Choices with the same label are alternatives. They share a line, which goes through them in turn."""
    client, usual = scene.client, scene.match.rules.usual_orders(seat)
    lines: dict[str, dict[StandingOrder, str]] = {}
    for each in scene.presenter.order_choices(seat, scene.view, client.orders(seat)):
        lines.setdefault(each.label, {})[each.order] = each.meaning

    def given(line: Iterable[StandingOrder]) -> StandingOrder | None:
        orders = client.orders(seat)
        return next((order for order in line if order in orders), None)

    def cycle(line: Collection[StandingOrder]) -> None:
        turns = [None, *line]
        following = turns[(turns.index(given(line)) + 1) % len(turns)]
        client.set_orders(seat, [*client.orders(seat).difference(line), *filter(None, [following])])

    def set_usual() -> None:
        replaced = (line for line in lines.values() if not usual.isdisjoint(line))
        client.set_orders(seat, client.orders(seat).difference(*replaced) | usual)

    def items() -> list[Item]:
        note = "set" if usual <= client.orders(seat) else ""
        found = [Item("Set the usual ones, for play by turns", set_usual, "1", note)] if usual else []
        found.append(Item("Clear all", partial(client.set_orders, seat, ()), "2"))
        for label, line in lines.items():
            order = given(line)
            found.append(Item(label, partial(cycle, line), note=line[order] if order else "ask"))
        return found

    return Menu(f"{seat.title()} standing orders", items, stay=True, wide=True)


def resign(scene: "PlayScene") -> Panel:
    def leave(seat: str) -> None:
        scene.hotseat.cover(reseated=plays_on)
        scene.client.give_up(seat)
        scene.changed()

    plays_on = scene.match.plays_on
    items = [
        Item(
            f"The {seat.title()} player {'leaves' if plays_on else 'resigns'}",
            partial(leave, seat),
            str(key),
        )
        for key, seat in enumerate(scene.client.mine, 1)
    ]
    items.append(Item("Play on", lambda: None, scene.keys.shown("no"), action="no"))
    lead = f"The {STAND_IN} bot takes the seat, and the others play on." if plays_on else "This ends the game."
    return Menu("Resign", lambda: items, lead=lead, index=len(items))


def seats(scene: "PlayScene") -> Panel:
    match, hotseat = scene.match, scene.hotseat

    def reseat(seat: str, player: str) -> None:
        if player != match.players[seat]:
            hotseat.cover(reseated=True)
            scene.news_since = scene.view.logged
            scene.client.reseat(seat, player)
            scene.panels.clear()
            scene.changed()

    def use_mode(mode: Mode) -> None:
        match.set_mode(mode)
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
                choice_of(scene, seat.title(), match.players[seat], players(match.bots.own), partial(reseat, seat))
                for seat in match.seats
            ),
            choice_of(scene, "Table", hotseat.mode, MODES, set_mode),
            choice_of(scene, "Bots' pace", match.bots.pace, _PACES, partial(setattr, match.bots, "pace")),
        ]

    return Menu("Seats", items, stay=True)


def before_leaving(scene: "PlayScene", leave: Callable[[], None]) -> None:
    """Leave at once, unless the game cannot be saved."""
    match = scene.match
    match.autosave.wait()
    if match.autosave.problem:
        match.autosave.keep(match.game)
        match.autosave.wait()
    if problem := match.autosave.problem:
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
    autosave = scene.match.autosave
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
    autosave = scene.match.autosave

    def rename(name: str) -> None:
        autosave.wait()
        old, folder = autosave.path, SaveFolder(autosave.path.parent)
        # A file that could not be written over may be another process's game, and is left where it is.
        if autosave.problem or not os.path.exists(old):
            autosave.move(scene.match.game, old if name == old.stem else folder.named(name))
        else:
            autosave.path = folder.rename(old, name)
        scene.say(f"Saved as {name}.")

    return Form("Name the save", f"It is now called {autosave.path.stem}. Its new name:", rename)


def _another_folder(scene: "PlayScene") -> Panel:
    autosave = scene.match.autosave

    def move(typed: str) -> None:
        folder = user_path(typed.strip("\"'"), SaveError)
        if not os.path.isdir(folder):
            raise SaveError("There is no such folder.")
        autosave.move(scene.match.game, SaveFolder(folder.absolute()).free(autosave.path.stem))
        scene.say(f"Saved in {autosave.path}")

    return Form("Another folder", "The folder to save in from now on, such as ~ for your home:", move)
