"""A report as Markdown, and as one HTML page that needs no other file, no network and no script."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from itertools import count

from khgame.engine.log import Line
from khgame.review import wording
from khgame.tui.kit.text import printable
from khgame.tui.review.story import Story, who


def _escaped(text: str) -> str:
    """A space at either end would spoil emphasis or begin a block, and "1111. " would begin a list."""
    text = re.sub(r"([\\`*_\[\]<>#|&~]|^[-+])", r"\\\1", printable(text).strip())
    return re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", text)


def _table(rows: Sequence[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(map(_escaped, row))} |" for row in rows)
    return "\n".join((head, "|---" + "|--:" * (len(rows[0]) - 1) + "|", *body))


def _point(line: Line) -> str:
    return f"- {f'**{who(line)}:** ' * bool(who(line))}{_escaped(line.text)}"


def _log(lines: Sequence[Line]) -> Iterator[str]:
    points: list[str] = []
    for line in lines:
        if line.heading:
            yield "\n".join(points)
            points = []
            yield f"{'#' * (line.heading + 2)} {_escaped(line.text)}"
        else:
            points += [_point(line), *(f"  - {_escaped(detail)}" for detail in line.details)]
    yield "\n".join(points)


def markdown(story: Story, folder: str | None) -> tuple[str, dict[str, str]]:
    """The text, and each picture by its file's name in `folder`, which is a URL. With no folder there are none."""
    review, pictures = story.review, dict[str, str]()

    def picture(words: str, name: str, svg: str) -> str:
        pictures[name] = svg
        return f"![{words}]({folder}/{name})" if folder else ""

    parts = [f"# {_escaped(story.title)}", _escaped(story.subtitle), f"**{_escaped(story.result)}**"]
    if story.chart and folder:
        parts += [picture("Chances of winning", "chances.svg", story.chart), wording.CAVEAT]
    parts += ["## Turning points", wording.scope(review), wording.NO_POINTS * (not review.turning_points)]
    parts.append(
        "\n".join(
            f"{number}. **{_escaped(wording.heading(point))}**"
            + "".join(f"\n   - {_escaped(each)}" for each in wording.details(point))
            for number, point in enumerate(review.turning_points, 1)
        )
    )
    parts.append("## Luck")
    for seat, luck in review.luck.items():
        parts += [_escaped(wording.verdict(seat, luck)), _table(wording.luck_table(luck)) * bool(luck.kinds)]
    parts += [*(_table(faces) for faces in [wording.faces_table(review)] if faces), wording.LUCK_NOTE]
    parts += ["## What really happened", _escaped(story.history)] * bool(story.history)
    numbers = count(1)
    for chapter in story.chapters:
        parts += [f"## {_escaped(chapter.title)}", "\n".join(map(_point, chapter.lines))]
        parts += [picture("The map afterwards", f"{next(numbers)}.svg", each) for each in chapter.maps]
    parts += ["## Appendix: the whole log", *_log(story.log), "---", _escaped(story.credit)]
    return "\n\n".join(filter(None, parts)) + "\n", pictures if folder else {}


def html(story: Story) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("khgame.tui.review", ""),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )

    def embedded(svg: str) -> str:
        return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"

    page = environment.get_template("report.html")
    return page.render(story=story, review=story.review, wording=wording, who=who, embedded=embedded) + "\n"
