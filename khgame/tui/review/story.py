"""What a report tells of a game, whatever its format. It is only what a spectator saw, and the review."""

from collections.abc import Mapping, Sequence

from khgame.engine.frozen import frozen
from khgame.engine.log import Line
from khgame.engine.record.replay import Replay
from khgame.engine.view import View
from khgame.review import wording
from khgame.review.findings import Review
from khgame.tui.kit.camera import Picture
from khgame.tui.kit.geometry import Region
from khgame.tui.kit.marks import Marks
from khgame.tui.kit.svg import hexadecimal, svg
from khgame.tui.kit.theme import Theme
from khgame.tui.play.presenter import Presenter, presenter_for
from khgame.tui.review.chart import chart_svg
from khgame.tui.review.panels import aftermath

#: The cells that a map shows around the places where the game is fought: above, to the right, below and to the left.
_MARGIN = 6, 16, 6, 16
#: About how many lines the chapters have in all, and the fewest and the most for one.
_LINES, _FEWEST, _MOST = 160, 10, 30


@frozen
class Chapter:
    title: str
    lines: Sequence[Line]
    #: As SVG, once it was over. None if that was before the record begins.
    maps: Sequence[str]


@frozen
class Story:
    title: str
    subtitle: str
    result: str
    review: Review
    #: As SVG. Empty if there is too little to chart.
    chart: str
    colours: Mapping[str, str]
    history: str
    chapters: Sequence[Chapter]
    log: Sequence[Line]
    credit: str


def who(line: Line) -> str:
    """The seat's name, where the line does not give it."""
    return line.seat.title() if line.seat and line.seat.title() not in line.text else ""


def _starts(lines: Sequence[Line]) -> list[int]:
    return [index for index, line in enumerate(lines) if line.heading == 1] or [0]


def _briefly(lines: Sequence[Line], most: int) -> list[Line]:
    """The weightiest. Of equals, what happened on the map comes before what did not, and the later first."""
    told = [at for at, line in enumerate(lines) if not line.heading and line.weight]
    told.sort(key=lambda at: (lines[at].weight + bool(lines[at].place), bool(lines[at].place), at))
    return [lines[at] for at in sorted(told[-most:])]


def _map(picture: Picture, view: View, presenter: Presenter) -> str:
    window = picture.size.region
    if areas := [picture.areas[place] for place in presenter.theatre(view) if place in picture.areas]:
        window = Region.from_union(areas).grow(_MARGIN).intersection(window)
    return svg(picture.rows(view.position, Marks(), window), window.width, presenter.theme)


def tell(replay: Replay, review: Review) -> Story:
    theme, rules, last = Theme(), replay.rules, replay.view(replay.last)
    presenter, synopsis = presenter_for(rules.id, replay.content, theme), rules.synopsis(replay.content)
    presenter.follow(last)
    log, short = last.lines(), presenter.story(last)
    # A chapter's text runs from its heading to the next one, and its map is the first position after it.
    ends, starts = [*_starts(log)[1:], len(log)], _starts(short)
    positions = [(replay.view(index), index) for index in (*replay.chapters, replay.last)]
    chapters = []
    for start, stop, end in zip(starts, [*starts[1:], len(short)], ends, strict=True):
        view = next(view for view, index in positions if view.logged > end or index == replay.last)
        presenter.follow(view)
        # A game that was played on with its secrets dealt afresh has the old log, but not the old positions.
        pictures = (board.picture(True) for board in presenter.boards if positions[0][0].logged <= end)
        maps = [_map(each, view, presenter) for each in pictures]
        title = next((line.text for line in short[start : start + 1] if line.heading), "The game")
        most = len(short) if presenter.brief_story else min(max(_LINES // len(starts), _FEWEST), _MOST)
        chapters.append(Chapter(title, _briefly(short[start:stop], most), maps))
    colours = {seat: hexadecimal(theme, presenter.colour(seat)) for seat in replay.seats}
    seats = ", ".join(f"{seat.title()}: {replay.players.get(seat, 'human')}" for seat in replay.seats)
    return Story(
        title=f"{rules.title}: {synopsis.title}",
        subtitle=f"{synopsis.period}. {seats}.",
        result=wording.outcome(replay.result),
        review=review,
        chart=chart_svg(review, colours) if len(review.chances) > 1 else "",
        colours=colours,
        history=aftermath(last) if replay.result else "",
        chapters=chapters,
        log=log,
        credit=rules.info.credit,
    )
