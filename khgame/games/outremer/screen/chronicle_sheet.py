"""The chronicle as a player reads it: each player's row, each state's, the achievements and the epilogue."""

from collections.abc import Iterator
from functools import partial

from khgame.engine.ruleset import Section
from khgame.engine.view import View
from khgame.engine.wording import listed
from khgame.games.outremer import card_text
from khgame.games.outremer.achievements import ACHIEVEMENTS
from khgame.games.outremer.chronicling import written_up
from khgame.games.outremer.content.bundle import Content
from khgame.games.outremer.content.chronicle import Chronicle
from khgame.games.outremer.content.terms import QUALITIES
from khgame.tui.kit.panels import Page, Panel, Reader
from khgame.tui.kit.text import FAINT, GOOD, Row, Span, indented, sections, wrap


def _styled(content: Content, chronicle: Chronicle, player: int) -> str:
    epithets = [content.scenario.epithets[id].name.replace("The ", "the ", 1) for id in chronicle.epithets_of(player)]
    return chronicle.players[player] + f" {listed(epithets)}" * bool(epithets)


def _players(content: Content, chronicle: Chronicle) -> Iterator[Section]:
    seats = {player: seat for seat, player in content.players.items()}
    for player in range(len(chronicle.players)):
        lines = [
            f"{chapter.title}: {seat.title()}, {each.influence} influence"
            + ", first" * (each.rank == 1 and any(other.rank > 1 for other in chapter.states.values()))
            + "".join(f"; {content.scenario.epithets[id].name}" for id in each.epithets)
            + "."
            for chapter in chronicle.chapters
            for seat, each in chapter.states.items()
            if each.player == player
        ]
        if player in seats and not any(each.scenario == content.scenario.id for each in chronicle.chapters):
            lines.append(f"Now plays {seats[player].title()}.")
        if points := chronicle.qualities_of(player, content.scenario):
            lines.append(
                f"Qualities: {', '.join(f'{each.title()} {points[each]}' for each in QUALITIES if points[each])}."
            )
        if lines:
            yield Section(_styled(content, chronicle, player), tuple(lines))


def _chapters(content: Content, chronicle: Chronicle) -> Iterator[Section]:
    for chapter in chronicle.chapters:
        lines = [chapter.reason + " Terrain was in play." * chapter.terrain]
        for seat, each in chapter.states.items():
            bull = content.scenario.bulls[each.bull]
            outcome = "no outcome"
            if each.outcome and content.scenario.finale and chapter.scenario == content.scenario.id:
                outcome = f"a point of {bull.quality(each.outcome).title()}, for {each.scored}"
            elif each.outcome:
                outcome = (
                    f"outcome {bull.code(each.outcome)}, for {each.scored}:"
                    f" {card_text.of_outcome(bull.outcome(each.outcome))}"
                )
            lines.append(f"{seat.title()}, {bull.name}: {outcome}.")
        yield Section(chapter.title, tuple(lines))
    if not chronicle.chapters:
        yield Section("Nothing yet", ("A chapter is written in when it ends.",))


def epilogue(view: View) -> list[Section]:
    """Empty until a campaign's last chapter has been scored."""
    content: Content = view.content
    if not (content.chronicle and content.scenario.finale and view.result and view.position.scored):
        return []
    chronicle, parts = written_up(content, view.position, view.result), []
    told: dict[str, str] = {}
    for player in range(len(chronicle.players)):
        if records := chronicle.records_of(player):
            points, endings = chronicle.qualities_of(player, content.scenario), content.scenario.finale.epilogues
            highest = [each for each in QUALITIES if points[each] and points[each] == max(points.values())]
            lines = [
                f"{each.title()}. "
                + (f"The same is told as of {told[each]}." if each in told else endings.get(each, ""))
                for each in highest
            ]
            told = dict.fromkeys(highest, chronicle.players[player]) | told
            lines.append(f"{sum(each.influence for each in records)} influence in all.")
            parts.append(Section(_styled(content, chronicle, player), tuple(lines)))
    return parts


def _achievements(view: View, chronicle: Chronicle | None, width: int) -> list[Row]:
    content: Content = view.content
    earned = [
        (id, content.player_name(seat) or seat.title())
        for seat, face in view.position.states.items()
        for id in face.realm.achievements
    ]
    for chapter in chronicle.chapters if chronicle else ():
        earned += [
            (id, chronicle.players[each.player])
            for each in chapter.states.values()
            for id in each.achievements
            if chronicle
        ]
    rows: list[Row] = []
    for id, (name, about) in sorted(ACHIEVEMENTS.items(), key=lambda pair: pair[0] not in dict(earned)):
        who = dict.fromkeys(player for each, player in earned if each == id)
        rows += wrap(
            name + f": {listed(who)}" * bool(who),
            width,
            GOOD if who else FAINT,
            (Span("★ " if who else "· ", GOOD if who else FAINT),),
        )
        rows += indented(about, width, FAINT, 4)
    return rows


def chronicle(view: View) -> Panel:
    content: Content = view.content
    record = written_up(content, view.position, view.result) if content.chronicle else None
    pages: dict[str, Page] = {}
    if ending := epilogue(view):
        pages["Epilogue"] = partial(sections, ending)
    if record:
        pages["Players"] = partial(sections, list(_players(content, record)))
        pages["States"] = partial(sections, list(_chapters(content, record)))
    pages["Achievements"] = partial(_achievements, view, record)
    return Reader("The chronicle" if record else "Achievements", pages)
