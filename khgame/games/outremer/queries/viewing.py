"""Lists what a seat may know."""

from khgame.games.outremer.rules import faith, measures, scoring, secrets, sequence, strength, threat, trade, zengi
from khgame.games.outremer.state import Dealt, OutremerState
from khgame.games.outremer.view import PositionView, RaidFace, StateFace


def _face(state: OutremerState, of: str, seat: str | None) -> StateFace:
    knows_bull = of == seat or secrets.bulls_are_open(state)
    return StateFace(
        realm=state.realms[of],
        cities=len(state.cities_of(of)),
        units=measures.units(state, of),
        holy_lands=measures.measure(state, of, "holy_lands"),
        score=state.scores.get(of) or scoring.score(state, of, knows_bull),
        bull=state.bulls.get(of) if knows_bull else None,
        oaths=state.oaths.get(of, ()) if of == seat else (),
        oath_count=len(state.oaths.get(of, ())),
        revenue=sequence.revenue(state, of),
    )


def position(state: OutremerState, seat: str | None) -> PositionView:
    content, dealt = state.content, state.dealt.get(seat or "", Dealt())
    ahead = state.token_round > state.round and not state.endings
    return PositionView(
        round=state.round,
        phase=state.phase,
        initiative=state.initiative,
        event=state.event,
        endings=state.endings,
        cities=dict(state.cities),
        faith=faith.faith(state),
        holy_lands=faith.holy_lands(state),
        states={each: _face(state, each, seat) for each in content.seats},
        shields=dict(state.shields),
        market=dict(state.market),
        automa=state.automa,
        favoured=state.favoured,
        token=content.scenario.raid_tokens[state.token] if ahead or state.phase in ("event", "raids") else (),
        token_round=state.token_round,
        raids={
            id: RaidFace(each.power, each.defence, each.margin, each.zengi) for id, each in threat.coming(state).items()
        },
        order=state.order,
        battle=state.battle,
        strengths=strength.of_sides(state, state.battle) if state.battle else (),
        rates=dict(state.rates),
        coming_rates=trade.coming_rates(state) if state.rates else {},
        traded=dict(state.traded),
        bonds=state.bonds,
        zengi=state.zengi,
        refuges=tuple(zengi.refuges(state, state.zengi)) if state.zengi else (),
        homs_shut=state.homs_shut,
        awarded=dict(state.awarded),
        scored=bool(state.scores),
        dealt_bulls=dealt.bulls,
        dealt_governors=dealt.governors,
        sealed=state.sealed.get(seat or "", ()),
        peeked=state.peeked if seat == state.peeker else (),
    )
