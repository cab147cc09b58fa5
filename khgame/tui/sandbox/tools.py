"""The sandbox's panels."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from khgame.bots import BOTS
from khgame.engine.editing import Edit
from khgame.engine.errors import IllegalChoice, KhgameError
from khgame.engine.files import export_text, refuse_to_overwrite, scenarios_folder
from khgame.engine.game import Game
from khgame.engine.loading.names import simplified
from khgame.engine.record import sandbox
from khgame.match.sandbox import Run
from khgame.match.save_folder import SaveEntry, check_name
from khgame.tui.kit.listing import Item
from khgame.tui.kit.matching import best_matches
from khgame.tui.kit.panels import Finder, Form, Menu, Panel, Reader
from khgame.tui.kit.text import HEADING, wrap
from khgame.tui.play.seating import choice_of

if TYPE_CHECKING:
    from khgame.tui.sandbox.scene import SandboxScene


def menu(scene: "SandboxScene") -> Panel:
    game = scene.match.game
    panels: dict[str, Callable[[SandboxScene], Panel]] = {
        "Type in dice": dice,
        **({"Choose a hand": hand} if scene.can("hand") else {}),
        "Edit the position": partial(position, place=scene.cursor),
        "Rewind": rewind,
        "Bookmarks and branches": bookmarks,
        "Let the bots play until...": until,
        "Write as a scenario": export,
        **({"Stack the deck": deck} if game.rules.deck_edits(game.state) else {}),
    }

    def show(make: Callable[["SandboxScene"], Panel]) -> None:
        scene.open(make(scene))

    items = [Item(label, partial(show, make), str(key)) for key, (label, make) in enumerate(panels.items(), 1)]
    lead = ["This game has no seed." if game.seed is None else f"Seed {game.seed}."]
    lead += ["It has been edited."] * scene.match.edited
    lead += [f"Next dice: {' '.join(map(str, game.state.script))}."] * bool(game.state.script)
    return Menu("Sandbox", lambda: items, lead="\n".join(lead))


def dice(scene: "SandboxScene") -> Panel:
    match, faces = scene.match, scene.match.rules.die_faces

    def submit(typed: str) -> None:
        marks = re.sub(r"[\s,+]", "", typed)
        if not set(marks) <= set(map(str, faces)):
            raise KhgameError(f"A die shows {faces[0]} to {faces[-1]}. Type them like this: 6 1 3")
        if tuple(map(int, marks)) != match.game.state.script:
            match.script_dice(list(map(int, marks)))
            scene.changed()

    question = "The next dice, in the order rolled; in a fight, the attacker's first. With none, they roll freely."
    return Form("Dice", question, submit, " ".join(map(str, match.game.state.script)))


class _Edits(Finder):
    """It stays open, so that Enter makes the same change again. A list that has lost its subject closes."""

    def __init__(self, scene: "SandboxScene", title: str, edits: Callable[[], Sequence[Edit]]) -> None:
        self._scene = scene
        self._edits = edits
        super().__init__(title, self._found, wide=True)
        self._stay = True

    def _found(self, typed: str) -> list[Item]:
        edits = best_matches(typed, self._edits(), lambda edit: (edit.label,))
        return [Item(edit.label, partial(self._take, edit), note=edit.note) for edit in edits]

    def _choices(self, label: str) -> Sequence[Edit]:
        return next((edit.choices() for edit in self._edits() if edit.label == label and edit.choices), ())

    def _take(self, edit: Edit) -> None:
        scene = self._scene
        if edit.change is None:
            scene.open(_Edits(scene, edit.label, partial(self._choices, edit.label)))
            return
        cursor = scene.cursor
        scene.match.change(edit.label, edit.change)
        scene.changed()
        scene.look_at(cursor)
        scene.say(f"Edited: {edit.label}.")
        try:
            self.done = not self._edits()
        except IllegalChoice:  # the change has ended the game, or moved it on
            self._edits = tuple
            scene.panels.clear()
        for panel in scene.panels:
            if isinstance(panel, _Edits):
                panel.remake(panel.listing.index or 0)


def hand(scene: "SandboxScene") -> Panel:
    match = scene.match
    return _Edits(scene, "Choose a hand", lambda: match.rules.hand_edits(match.game.state))


def deck(scene: "SandboxScene") -> Panel:
    match = scene.match
    return _Edits(scene, "Stack the deck", lambda: match.rules.deck_edits(match.game.state))


class _PositionEdits(_Edits):
    def _found(self, typed: str) -> list[Item]:
        """Typing a place's name offers to go there."""
        scene = self._scene

        def move(place: str) -> None:
            self.done = True
            scene.go_to(place)
            scene.open(position(scene, place))

        names = scene.presenter.names.items() if typed else ()
        found = [(place, each[0]) for place, each in names if any(simplified(n).startswith(typed) for n in each)]
        return [*(Item(f"Go to {name}", partial(move, place)) for place, name in found), *super()._found(typed)]


def position(scene: "SandboxScene", place: str) -> Panel:
    match = scene.match
    title = f"Edit {scene.place_name(place)}, or type another place" if place else "Edit the position"
    return _PositionEdits(scene, title, lambda: match.rules.edits(match.game.state, place))


def rewind(scene: "SandboxScene") -> Panel:
    match = scene.match
    moments, lines = sandbox.moments(match.game), match.game.view(None).lines(0)

    def back(moment: sandbox.Moment) -> Callable[[], None]:
        return partial(scene.jump, partial(match.go_back, moment))

    log = [
        Item(line.text, back(moment), place=line.place, ink=HEADING if line.heading else scene.presenter.ink(line.seat))
        for moment in moments
        for line in lines[moment.logged : moment.logged + moment.entries]
    ]
    turns = [moment for moment in moments if moment.choice and scene.presenter.starts_turn(moment.choice)]
    years = [Item("The very start", back(moment)) for moment in moments[:1]]
    for number, line in enumerate(lines):
        if line.heading == 1 and (first := next((each for each in turns if each.logged > number), None)):
            years.append(Item(f"{line.text}, the first turn", back(first)))
    lead = "Go back to the decision before a line, with the same dice to come."
    return Menu(
        "Rewind",
        {"Log": lambda: log, f"{match.rules.chapter_name.title()}s": lambda: years},
        lead=lead,
        wide=True,
        index=len(log),
    )


def bookmarks(scene: "SandboxScene") -> Panel:
    match = scene.match

    def add(name: str) -> None:
        match.bookmark(name)
        scene.say(f"Bookmarked as {name}.")

    def offer(mark: SaveEntry) -> None:
        forget = partial(match.forget, mark.path)
        choices = [
            Item("Go there", partial(scene.jump, partial(match.visit, mark.path)), "1"),
            Item("Delete", partial(scene.confirm, "Delete", f"Delete {mark.name}?", "Yes, delete it", forget), "2"),
        ]
        scene.open(Menu(mark.name, lambda: choices, lead=mark.standing))

    items = [Item("Bookmark this position", lambda: scene.open(Form("Bookmark", "Its name:", add)), "1")]
    items += [
        Item(mark.name, partial(offer, mark), note=f"{mark.summary.get('chapter', '')}  {mark.changed:%H:%M}")
        for mark in match.bookmarks.saves()
    ]
    return Menu("Bookmarks", lambda: items, lead="Whatever you go back from is kept here as a branch.")


def until(scene: "SandboxScene") -> Panel:
    match, rules = scene.match, scene.match.rules
    if match.game.decision is None:
        raise IllegalChoice("The game is over. Go back first.")
    chosen = {"bot": "captain"}

    def has_begun(chapter: str, game: Game) -> bool:
        options = game.decision.ids if game.decision else ()
        return rules.chapter(game.state) == chapter and any(map(scene.presenter.starts_turn, options))

    def start(goal: str, arrived: Callable[[Game], bool]) -> None:
        scene.panels.clear()
        match.let_play(Run(chosen["bot"], goal, arrived))
        scene.changed()

    def items() -> list[Item]:
        goals: dict[str, Callable[[Game], bool]] = {
            f"the start of {each}": partial(has_begun, each) for each in rules.chapters_ahead(match.game.state)
        }
        goals["the end"] = lambda game: False
        found = [
            Item(goal.capitalize(), partial(start, goal, arrived), str(key) * (key < 10))
            for key, (goal, arrived) in enumerate(goals.items(), 1)
        ]
        return [*found, choice_of(scene, "In your seats", chosen["bot"], BOTS, partial(chosen.__setitem__, "bot"))]

    return Menu("Bots play until", items, stay=True)


def export(scene: "SandboxScene") -> Panel:
    game = scene.match.game
    game.rules.as_scenario(game.state, "")  # If this position will not do, say so before a name is typed.

    def write(name: str) -> None:
        check_name(name)
        name = re.sub(r"(?i)\.toml$", "", name)
        path = scenarios_folder() / f"{name}.toml"
        refuse_to_overwrite(path, "choose another name")
        export_text(path, game.rules.as_scenario(game.state, name))
        scene.open(Reader("Written", {"": partial(wrap, f"It is in {path}, and the menu lists it under New game.")}))

    return Form(
        "Write as a scenario", "It will start from this position, with any secrets dealt afresh. Its name:", write
    )
