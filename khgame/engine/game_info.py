"""What a game declares about itself. It is light: every game's is read at start-up, and no rules come with it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from attrs import Factory

from khgame.engine.frozen import frozen


@frozen
class Action:
    """Something that a key can do. Its id is the name that a config file gives it."""

    id: str
    #: Where its keys apply: one of the screen's scopes, a game's id, or one of that game's own `scopes`.
    scope: str
    keys: tuple[str, ...]
    #: A word or two for the footer.
    label: str
    about: str
    #: Whether the palette lists it. Moving a cursor from a palette would be no use.
    listed: bool = True


@frozen
class Lesson:
    """The guided game."""

    scenario: str
    #: The learner's. Captains play the others.
    seat: str
    about: str


@frozen(kw_only=True, eq=False)
class GameInfo:
    """Code is named as "package.module:Name", and is imported only when the game is played."""

    #: The name of its folder under games/.
    id: str
    title: str
    ruleset: str
    #: The files of the scenarios that come with it, by id, in the order in which to list them.
    scenarios: Mapping[str, Path]
    #: More scenarios, of the project's own, which the menu lists among a user's files.
    examples: Mapping[str, Path] = Factory(dict)
    #: Whose game it is, as far as is known. Both are empty for one of the project's own.
    designer: str = ""
    publisher: str = ""
    #: How much of it is a reconstruction.
    caveat: str = ""
    #: Games are listed by this, and then by id.
    order: int = 100
    lesson: Lesson | None = None
    #: The scenario with which its campaign begins, if it has one.
    campaign: str | None = None
    #: With none, the screen shows the position in words.
    presenter: str | None = None
    actions: tuple[Action, ...] = ()
    #: The scopes of keys that only its own prompts have, each with its heading in the help.
    scopes: Mapping[str, str] = Factory(dict)
    #: Its additions to the screen's palette.
    colours: Mapping[str, Any] = Factory(dict)
    #: A sequence of `OddsCommand`, for `khgame odds`.
    odds: str | None = None

    @property
    def byline(self) -> str:
        return (
            self.title + f", by {self.designer}" * bool(self.designer) + f" ({self.publisher})" * bool(self.publisher)
        )

    @property
    def credit(self) -> str:
        designed = f"designed by {self.designer} and " * bool(self.designer)
        makers = f"khgame is unofficial. {self.title} was {designed}published by {self.publisher}."
        return f"{makers if self.publisher else f'{self.title} is a game of this project.'} {self.caveat}".strip()


def scenario_files(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}
