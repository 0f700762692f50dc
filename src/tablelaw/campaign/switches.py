"""Changing the rules in mid-campaign. Damage, points and effects stay."""

from tablelaw.campaign.referee import Directive, Referee
from tablelaw.engine.ruleset import Config
from tablelaw.errors import Refusal
from tablelaw.rules.catalog import RULESETS, assemble, find_setting, rule_name, switched, with_setting
from tablelaw.rules.core.fiat import Review
from tablelaw.rules.core.roster import GAMES
from tablelaw.text import listed


def adopt(referee: Referee, config: Config, news: str) -> None:
    """Put a campaign under other rules."""
    state = referee.state
    if config == state.rules.config:
        referee.notes.append("The rules are that way already.")
        return
    if state.paused and not referee.entry.forced:
        raise Refusal("The rules cannot change while an action is paused: `answer` or `proceed` first.")
    old, state.rules = state.rules, assemble(config)
    gone = {*old.active, *old.missing} - {*state.rules.active, *state.rules.missing}
    for who in state.world.creatures.values():
        who.effects = tuple(effect for effect in who.effects if effect.source.partition("/")[0] not in gone)
        who.bind(state.rules)
    referee.tell(news)
    referee.start(Review())


class RulesOn(Directive, frozen=True):
    """Switch rules on."""

    key = "rules on"
    example = "rules on boosted-reroll heroic-resolve"

    rules: tuple[str, ...]

    def direct(self, referee: Referee) -> None:
        config = referee.state.rules.config
        names = [rule_name(name, config) for name in self.rules]
        adopt(referee, switched(config, on=names), f"Rules switched on: {listed(names)}.")


class RulesOff(Directive, frozen=True):
    """Switch rules off."""

    key = "rules off"
    example = "rules off fumbles"

    rules: tuple[str, ...]

    def direct(self, referee: Referee) -> None:
        config = referee.state.rules.config
        names = [rule_name(name, config) for name in self.rules]
        adopt(referee, switched(config, off=names), f"Rules switched off: {listed(names)}.")


class RulesSet(Directive, frozen=True):
    """Change a rule's setting."""

    key = "rules set"
    example = "rules set wounds.basis current"

    setting: str
    value: str

    def direct(self, referee: Referee) -> None:
        key = find_setting(referee.state.rules, self.setting).key
        config = with_setting(referee.state.rules.config, key, self.value)
        adopt(referee, config, f"The setting {key} is now {str(config.settings[key]).lower()}.")


class RulesLoad(Directive, frozen=True):
    """Play on under other rules of the same game."""

    key = "rules load"

    config: Config

    def direct(self, referee: Referee) -> None:
        state, game = referee.state, RULESETS[self.config.base].game
        if state.world.creatures and game != state.rules.game:
            raise Refusal(
                f"Those rules are for {GAMES[game]}, and the creatures here are for {GAMES[state.rules.game]}."
            )
        adopt(referee, self.config, f"The table now plays by {self.config.title or f'new {self.config.base} rules'}.")
