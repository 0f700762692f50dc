"""Changing the rules in mid-campaign. Damage, points and effects stay."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablelaw.campaign.referee import Directive, Referee
from tablelaw.engine.ruleset import Config
from tablelaw.errors import Refusal
from tablelaw.rules.catalog import assemble, in_ruleset, known_rules
from tablelaw.rules.core.fiat import Review
from tablelaw.text import listed, pick


def switched(config: Config, on: Iterable[str] = (), off: Iterable[str] = ()) -> Config:
    """Names are as typed. Only differences from the base ruleset are kept."""
    usual, known = in_ruleset(config.base), [*known_rules(), *config.on]
    gained, lost = ([pick(name, known, "rule") for name in names] for names in (on, off))
    return replace(
        config,
        on=tuple(sorted({*config.on, *gained} - {*lost, *usual})),
        off=tuple(sorted({*config.off, *lost}.difference(gained).intersection(usual))),
    )


def with_setting(config: Config, key: str, value: object) -> Config:
    settings = assemble(config).settings
    asleep = {setting.key: rule.name for rule in known_rules().values() for setting in rule.settings}
    key = pick(key, {**asleep, **settings}, "setting")
    if key not in settings:
        raise Refusal(f"{key} belongs to the rule {asleep[key]}, which is off.")
    return replace(config, settings={**config.settings, key: settings[key].read(value)})


def adopt(referee: Referee, config: Config, news: str) -> None:
    """Put a campaign under other rules."""
    state = referee.state
    if state.paused and not referee.entry.forced:
        raise Refusal("The rules cannot change while an action is paused: `answer` or `proceed` first.")
    old, state.rules = state.rules, assemble(config)
    gone = old.active.keys() - state.rules.active.keys()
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
        config = switched(referee.state.rules.config, on=self.rules)
        names, replaced = [pick(name, known_rules(), "rule") for name in self.rules], assemble(config).replaced
        for name in names:
            if name in replaced:
                raise Refusal(f"The rule {replaced[name]} replaces {name}. Switch it off, and {name} comes back.")
        adopt(referee, config, f"Rules switched on: {listed(names)}.")


class RulesOff(Directive, frozen=True):
    """Switch rules off."""

    key = "rules off"
    example = "rules off fumbles"

    rules: tuple[str, ...]

    def direct(self, referee: Referee) -> None:
        config = referee.state.rules.config
        names = [pick(name, [*known_rules(), *config.on], "rule") for name in self.rules]
        adopt(referee, switched(config, off=names), f"Rules switched off: {listed(names)}.")


class RulesSet(Directive, frozen=True):
    """Change a rule's setting."""

    key = "rules set"
    example = "rules set wounds.basis current"

    setting: str
    value: str

    def direct(self, referee: Referee) -> None:
        config = with_setting(referee.state.rules.config, self.setting, self.value)
        key = pick(self.setting, referee.state.rules.settings, "setting")
        adopt(referee, config, f"The setting {key} is now {str(config.settings[key]).lower()}.")
