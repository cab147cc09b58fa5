"""The strips around the map: the scores or a fight's losses above it, and the order of march or the men below."""

from math import ceil

from khgame.engine.view import View
from khgame.games.guiscard.content.bundle import Content
from khgame.games.guiscard.content.terms import DENIER, SIDES
from khgame.games.guiscard.screen import signs
from khgame.games.guiscard.view import FightFace, GroupFace, PositionView
from khgame.tui.kit.text import FAINT, HEADING, STRONG, WARNING, Row, Span, aimed, column, on, rule, spread, width_of

_ROUNDS, _LONGEST_TRACK = 10, 20


def fighting(position: PositionView) -> FightFace | None:
    """A skirmish's fight counts even when it is over."""
    fight = position.fight
    return fight if fight and not (fight.over and position.seats) else None


def _losses(content: Content, fight: FightFace, roomy: bool) -> Row:
    spans: list[Span] = []
    for side in SIDES:
        seat, lost, most = fight.seats[side], fight.losses[side], ceil(2 * fight.breaks_at[side]) / 2
        name, ink = seat.title() or "Town", signs.ink(content, seat, True)
        full = min(int(lost), ceil(most))
        track = Span("■" * full, ink), Span("□" * (ceil(most) - full) + " ", FAINT)
        spans += [Span(f"  {name} " if roomy else f" {name[:3]} ", ink), *track * roomy]
        spans.append(Span(f"{lost:g}/{most:g}", WARNING if most - lost <= 1 else ink))
    return aimed((Span(" Losses" if roomy else " lost", FAINT), *spans), "action:victory")


def _scores(content: Content, position: PositionView, roomy: bool) -> Row:
    spans: list[Span] = []
    for seat, each in position.seats.items():
        score, purse = "out" if each.out else f"{sum(each.points.values()):+}", f"{each.purse / DENIER:g}"
        spans.append(
            Span(
                f"  {seat.title()} {score}" if roomy else f"  {seat[0].upper()}{score}", signs.ink(content, seat, True)
            )
        )
        spans.append(Span(f", {purse} deniers " if roomy else f" {purse}d", signs.ink(content, seat)))
    return aimed(spans, "action:victory")


def status(view: View, width: int, height: int, banner: Row) -> list[Row]:
    position: PositionView = view.position
    content: Content = view.content
    fight, room, campaign = fighting(position), width - width_of(banner), content.scenario.campaign
    round = "" if not fight else f" Round {fight.round}/{_ROUNDS} " if fight.round else " Set-up "

    def tracks(roomy: bool) -> Row:
        return _losses(content, fight, roomy) if fight else _scores(content, position, roomy)

    if height < 2:
        when = Span(round or f" Turn {position.turn}/{content.campaign.turns}", HEADING)
        return [(*on(spread((when, *tracks(False)), (), room), "bar"), *banner)]
    title, turn = (
        (Span(" GUISCARD", HEADING), Span(f"  {content.scenario.title}", target="action:scenario")),
        list[Span](),
    )
    if campaign:
        pips = Span(" " + "●" * position.turn, HEADING), Span("○" * (campaign.turns - position.turn), FAINT)
        turn = [
            Span(f"Turn {position.turn} of {campaign.turns}", STRONG),
            *pips * (campaign.turns <= _LONGEST_TRACK),
            Span("  "),
        ]
    roomy = width_of(tracks(True)) + len(round) <= width
    return [
        (*on(spread(title, tuple(turn), room), "bar"), *banner),
        on(spread(tracks(roomy), (Span(round, STRONG),), width), "bar"),
    ]


def _group_row(content: Content, group: GroupFace, width: int) -> Row:
    food = (
        Span(f" {signs.LOADS}{group.loads}" if group.loads else "   "),
        Span(signs.ALARM * group.will_hunger or " ", WARNING),
    )
    name = Span(" " + column(group.name, width - 12), signs.ink(content, group.seat))
    return aimed(
        (
            name,
            Span(f"{signs.COMMANDER}{group.prestige}".rjust(3) if group.prestige else "   ", FAINT),
            Span(f"{len(group.men):>3}", STRONG),
            *food,
        ),
        f"place:{group.hex}",
    )


def _in_the_fight(content: Content, fight: FightFace, width: int, height: int) -> list[Row]:
    def count(side: int, wordy: bool) -> Span:
        men = [each for each in fight.fighters if each.side == side and not each.dead]
        hurt, down = sum(each.wounded for each in men), sum(each.stunned for each in men)
        amiss = (
            f", {hurt} wounded" * bool(hurt) + f", {down} down" * bool(down)
            if wordy
            else f" {hurt}{signs.ALARM}" * bool(hurt)
        )
        return Span(f" {len(men)} men{amiss} ", signs.ink(content, fight.seats[side]))

    title = rule((Span("The fight", STRONG, "action:forces"),), width)
    if height < 5:
        return [title, (count(0, False), Span("attack", FAINT), count(1, False))]
    roles = (
        f" {fight.seats[side].title() or 'Town'}, {fight.bands[side]}{', drill' * fight.drilled[side]}"
        for side in SIDES
    )
    return [
        title,
        *(
            row
            for side, role in enumerate(roles)
            for row in ((Span(role, signs.ink(content, fight.seats[side], True)),), (count(side, True),))
        ),
    ]


def groups(view: View, width: int, height: int) -> list[Row]:
    """Those who have yet to march, in their order; or between marches, all."""
    position: PositionView = view.position
    content: Content = view.content
    if fight := fighting(position):
        return _in_the_fight(content, fight, width, height)
    numbered = {each.number: each for each in position.groups}
    listed = [numbered[each] for each in position.order] or sorted(
        position.groups, key=lambda each: (-each.prestige, -len(each.men))
    )
    title = rule((Span("Yet to march" if position.order else "Groups", STRONG, "action:forces"),), width)
    if height > 2:
        return [title, *(_group_row(content, each, width) for each in listed[: height - 1])]
    brief = (
        f" {each.name.removeprefix('The ').split()[0]} {len(each.men) or f'{signs.LOADS}{each.loads}'}"
        + signs.ALARM * each.will_hunger
        for each in listed
    )
    return [
        title,
        tuple(
            Span(text, signs.ink(content, each.seat), f"place:{each.hex}")
            for text, each in zip(brief, listed, strict=True)
        ),
    ]
