"""Outremer: four chapters in which two to four Crusader states compete, and at last stand together."""

from khgame.engine.files import DATA
from khgame.engine.game_info import Action, GameInfo, Lesson

_CHAPTERS = "chronicle-begins", "merchants-of-the-levant", "my-vassals-vassal", "crescent-rises"

GAME = GameInfo(
    id="outremer",
    title="Outremer",
    order=5,
    publisher="Hobby World, it seems",
    caveat="Only the campaign's booklet was available, so the base game, the board and every card are the project's"
    " own design.",
    scenarios={id: DATA / "outremer" / "chapters" / f"{id}.toml" for id in _CHAPTERS},
    lesson=Lesson("chronicle-begins", "jerusalem", "A guided first chapter, against three bots."),
    campaign="chronicle-begins",
    ruleset=f"{__name__}.ruleset:Outremer",
    presenter=f"{__name__}.screen.presenter:OutremerPresenter",
    odds=f"{__name__}.lab.odds_commands:COMMANDS",
    actions=(
        Action("boost", "outremer", ("0",), "boost", "Pay for one more point of this order", False),
        Action("market", "outremer", ("b",), "market", "The buildings and tactics that are for sale"),
        Action("tracks", "outremer", ("g",), "tracks", "The sainthood track, the order cross, trade rates and oaths"),
        Action("chronicle", "outremer", ("p",), "chronicle", "The campaign's chronicle, and the achievements"),
    ),
    colours={
        "desert": ("#2e2a1e", 234, 230, None),
        "road": ("#b3a272", 144, 95, None, "dim"),
        "iron": ("#c9d3dc", 252, 240, 7),
        "horses": ("#e8a863", 215, 130, 3),
        "stone": ("#8fd8c8", 116, 30, 6),
        "wine": ("#f08fc4", 211, 125, 13),
        "spice": ("#ffe066", 221, 136, 11),
    },
)
