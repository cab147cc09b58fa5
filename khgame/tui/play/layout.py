"""Where the parts of a game's screen go, at any size."""

from functools import lru_cache
from itertools import pairwise

from khgame.engine.frozen import frozen
from khgame.tui.kit.geometry import Region, Size

#: Below this there is no room for a map, and the prompt has the terminal to itself.
_SMALLEST = Size(60, 14)
#: The rows that the map keeps, with its title, however much news there is.
_LEAST_MAP = 9
_ROOMY = Size(110, 32)
#: What the whole board needs in the overview, with its title row.
_WHOLE_MAP = Size(120, 36)


@frozen
class Layout:
    status: Region
    #: With its title row.
    map: Region
    #: The prompt with the inspector below it, or a panel.
    side: Region
    panes: Region
    log: Region
    footer: Region


@lru_cache(maxsize=64)
def arrange(
    size: Size,
    *,
    wide: bool,
    whole_map: bool,
    pane_rows: int,
    tallest_tray: int,
    map_sizes: tuple[Size, ...] = (),
    news_rows: int = 0,
    keep_map: bool = False,
) -> Layout:
    """`wide` gives a panel more columns. `pane_rows` is what the panes need where they lie over the log.

    News in the log's place takes the `news_rows` that it needs from the panes, and then from the map.
    """
    width, height = size
    nothing = Region()
    if width < _SMALLEST.width or height < _SMALLEST.height:
        bars = 1 if height >= 8 else 0
        side = Region(0, bars, width, height - 2 * bars)
        return Layout(Region(0, 0, width, bars), nothing, side, nothing, nothing, Region(0, height - 1, width, bars))
    roomy = width >= _ROOMY.width and height >= _ROOMY.height
    top = 2 if roomy and not whole_map else 1
    status, footer = Region(0, 0, width, top), Region(0, height - 1, width, 1)
    body = height - top - 1
    if whole_map:
        prompt = Region(0, height - 3, width, 2)
        return Layout(status, Region(0, top, width, body - 2), prompt, nothing, nothing, footer)
    columns = min(max(width * 7 // 20, 34), 52)
    if roomy:
        tray = min(max(body // 4, 9), tallest_tray)
    else:
        tray = max(min(max(body // 4 + 1, 5), tallest_tray - 2), min(pane_rows + 3, body // 2))
    if map_sizes:
        room = Size(width - columns - 1, body - pane_rows - 2)
        fitting = (each.height + 1 for each in map_sizes if each.width <= room.width and each.height <= room.height)
        tray, keep_map = body - max(fitting, default=room.height + 1), True
    # Where the whole overview can just be had beside the panels, they give way to it.
    elif width >= _WHOLE_MAP.width + 36 and body >= _WHOLE_MAP.height + 8:
        columns, tray = min(columns, width - _WHOLE_MAP.width - 1), min(tray, body - _WHOLE_MAP.height)
    if wide:
        columns = max(columns, min(width * 3 // 5, 68))
    if not keep_map:
        tray = max(tray, min(news_rows, body - _LEAST_MAP))
    left = width - columns - 1
    y = top + body - tray
    if map_sizes:
        panes, log = Region(0, y, left, pane_rows), Region(0, y + pane_rows, left, tray - pane_rows)
    elif left >= 76 and pane_rows:
        panes, log = Region(0, y, 31, tray), Region(32, y, left - 32, tray)
    else:
        rows = min(pane_rows, tray - 2) if tray - pane_rows >= news_rows else 0
        panes, log = Region(0, y, left, rows), Region(0, y + rows, left, tray - rows)
    return Layout(status, Region(0, top, left, body - tray), Region(left + 1, top, columns, body), panes, log, footer)


def side_by_side(region: Region, count: int) -> list[Region]:
    edges = [region.x + region.width * index // max(count, 1) for index in range(count + 1)]
    return [Region(left, region.y, right - left, region.height) for left, right in pairwise(edges)]
