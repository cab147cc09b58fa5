"""What the screen knows of each game before its rules are loaded."""

from collections.abc import Callable, Mapping
from typing import Any

from attrs import frozen

from khgame.tui.kit.theme import Theme
from khgame.tui.play.presenter import Presenter


@frozen
class Billing:
    title: str
    #: Whose game it is.
    designer: str
    publisher: str
    #: How much of it is a reconstruction.
    caveat: str
    #: The guided game: its scenario, the learner's seat, and a few words on it.
    lesson: tuple[str, str, str]
    presenter: Callable[[Any, Theme], Presenter]

    @property
    def credit(self) -> str:
        makers = f"designed by {self.designer} and published by {self.publisher}"
        return f"khgame is unofficial. {self.title} was {makers}. {self.caveat}"


def _kingdom(content: Any, theme: Theme) -> Presenter:
    from khgame.games.kingdom.screen.presenter import KingdomPresenter

    return KingdomPresenter(content, theme)


def _norman(content: Any, theme: Theme) -> Presenter:
    from khgame.games.norman.screen.presenter import NormanPresenter

    return NormanPresenter(content, theme)


GAMES: Mapping[str, Billing] = {
    "kingdom": Billing(
        "Kingdom of Heaven",
        "Scott de Brestian",
        "Multi-Man Publishing",
        "The scenarios and charts are the printed ones; the map's links, the cards and most of the rules are a"
        " reconstruction.",
        ("A", "christian", "A guided first year of the First Crusade."),
        _kingdom,
    ),
    "norman": Billing(
        "Norman Conquests",
        "Ralph Shelton and Richard H. Berg",
        "GMT Games",
        "The armies, special rules and sequence of play are the printed ones; the maps, the charts, most of the rules"
        " and all of Fulford are a reconstruction.",
        ("civitate", "norman", "A guided battle of Civitate."),
        _norman,
    ),
}


def presenter_for(game: str, content: Any, theme: Theme) -> Presenter:
    """It brings in the game's rules, which the menu's first frame does without."""
    return GAMES[game].presenter(content, theme)
