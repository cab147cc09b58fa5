"""The figures from which the captain learns how far its estimate of an attack is out.

Each enemy, each hex to strike from and each attacker has figures. From them a network finds what each of its terms is
worth, such as the chance of a kill.
"""

from collections.abc import Sequence

from khgame.games.norman.bot.describing import Describer, Figures
from khgame.games.norman.bot.fights import Blow, Chances, Fight, chances
from khgame.games.norman.bot.posts import Post
from khgame.games.norman.rules import charges, command
from khgame.hexes.grid import Hex


class AttackFigures(Describer):
    def of_enemy(self, id: str) -> Figures:
        survey, state = self._survey, self._state
        hex, battle, stake = state.units[id].hex, state.content.pieces[id].battle, survey.values.stake(id)
        striker = survey.threats.strikers.get(id)
        struck = striker.struck if striker else 0
        return {
            **self._kind_and_order(id),
            **self._neighbours(hex),
            **self._threatened(hex),
            "retired": state.units[id].status == "retired",
            "missile": bool(state.kind(id).fire),
            "stake, disordered": min(stake.disordered, 4),
            "stake, retired": min(stake.retired, 8) / 2,
            "stake, eliminated": min(stake.eliminated, 12) / 4,
            "strikes": bool(struck & survey.mobility.own),
            "strikes the shaken": bool(struck & self._shaken),
            "charges": bool(striker and striker.charges),
            "Battle's readiness": survey.values.pressure.readiness(battle),
            "Battle's strikers": min(self._strikers[battle], 12) / 6,
            "Battle's rating": command.leader(state, battle).activation / 4,
            "hunted": survey.values.own_pressure[hex] / 3,
            "followed up": survey.values.followed_up(hex),
        }

    def of_hex(self, hex: Hex) -> Figures:
        survey = self._survey
        return {
            **self._neighbours(hex),
            **self._threatened(hex),
            "pressure": survey.values.pressure[hex] / 3,
            "in a front": bool(survey.areas.bit[hex] & survey.mobility.fronts),
            "astray": self._astray(hex),
        }

    def of_unit(self, id: str) -> Figures:
        survey, hex = self._survey, self._state.units[id].hex
        return {
            **self._kind_and_order(id),
            **self._neighbours(hex),
            "stake": min(survey.values.stake(id).disordered, 4),
            "danger": min(survey.danger_now(id), 2),
            "in a front": bool(survey.areas.bit[hex] & survey.mobility.fronts),
            "can get away": bool(survey.reach(id) & ~survey.threats.by_one),
        }

    def odds(self, fight: Fight, target: str) -> Chances:
        state, shaken = self._state, self._state.shaken(target)
        if fight.evadable:
            return Chances(0, 1 - charges.evasion(state, target).chance, 0, 0, 0, 0, 0)
        rolls = [(chance, chances(state.content, table, shaken, total)) for chance, table, total in fight.rolls]
        if len(rolls) == 1:
            return rolls[0][1]
        return Chances(*map(sum, zip(*[[chance * each for each in odds] for chance, odds in rolls], strict=True)))

    def fight_terms(self, blows: Sequence[Blow], fight: Fight, odds: Chances) -> Sequence[float]:
        """Of the enemy who is attacked."""
        charging, gone = fight.rolls[0][1] == "charge", odds.retreats + odds.retired + odds.eliminated
        unled = self._leader.charisma and not any(self._survey.values.fights.charisma(blow.unit) for blow in blows)
        return (
            odds.disordered,
            odds.retreats,
            odds.retired,
            odds.eliminated,
            odds.continues,
            odds.retreats * fight.trapped,
            gone * charging,
            1,
            fight.frontal,
            fight.evadable,
            charging,
            len(blows) - 1,
            any(blow.two_targets for blow in blows),
            unled,
        )

    def repulse_term(self, id: str, odds: Chances) -> float:
        """The last term of the hex from which it strikes."""
        return odds.repulsed * min(self._survey.values.stake(id).disordered, 4)

    def post_terms(self, post: Post) -> tuple[Sequence[float], Sequence[float]]:
        """Of the hex from which it strikes, and of the unit."""
        survey, state, (id, hex, charging, *_) = self._survey, self._state, post.blow
        areas, left, kind = survey.areas, state.units[id].hex, state.kind(id)
        target = state.units[post.target].hex
        behind = areas.steps[hex] & survey.threats.posts & ~survey.mobility.own & ~areas.within[target, 1]
        danger = 0 if charging else min(survey.danger(id, hex, (post.facing,))[0], 2)
        reaction = hex != left and areas.bit[hex] & survey.mobility.fronts and survey.values.of_reaction(id, hex)
        moved, prey = survey.field.grid.distance(hex, left) / kind.move, state.shaken(post.target)
        sides, second = behind.bit_count() / 2, bool(post.second)
        of_hex = 1, state.shaken(id), kind.mounted, charging, danger, sides, second, prey, hex == left
        return of_hex, (1, hex != left, moved, charging, min(reaction, 2), prey)
