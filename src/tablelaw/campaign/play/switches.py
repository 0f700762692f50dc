"""Changing the rules in mid-campaign. Damage, points and effects stay."""

from tablelaw.campaign.play.referee import Directive, Referee
from tablelaw.campaign.storage.state import State
from tablelaw.engine.rulesets.ruleset import Config
from tablelaw.engine.state.creature import Creature
from tablelaw.engine.state.effects import Effect
from tablelaw.errors import Refusal
from tablelaw.rules.catalog import RULESETS, assemble, find_setting, rule_name, switched, with_setting
from tablelaw.rules.core.creatures.fiat import Review, take_back_upset
from tablelaw.rules.core.creatures.roster import GAMES
from tablelaw.text import listed


def adopt(referee: Referee, config: Config, news: str) -> None:
    """Put a campaign under other rules."""
    state = referee.state
    if config == state.rules.config:
        referee.notes.append("The rules are that way already.")
        return
    if state.paused and not referee.entry.forced:
        raise Refusal("The rules cannot change while an action is paused.", "Use {answer} or {proceed} first.")
    old, state.rules = state.rules, assemble(config)
    gone = {*old.active, *old.missing} - {*state.rules.active, *state.rules.missing}
    for who in state.world.creatures.values():
        take_back_upset(who)
        _shelve(who, gone, state)
        who.bind(state.rules)
    referee.tell(news)
    referee.start(Review())


def _shelve(who: Creature, gone: set[str], state: State) -> None:
    """Put away the effects of rules that have gone, and bring out those of rules that are back, if they still run."""

    def rule_of(effect: Effect) -> str:
        return effect.source.partition("/")[0]

    running = [each for each in who.shelved if each.ends is None or each.ends.round >= state.world.clock]
    back = [each for each in running if rule_of(each) in state.rules.active]
    leaving = [each for each in who.effects if rule_of(each) in gone]
    who.shelved = (*(each for each in running if each not in back), *leaving)
    who.effects = (*(each for each in who.effects if each not in leaving), *back)


def dropped(old: Config, new: Config) -> list[str]:
    """What the table had chosen for itself, and other rules do not keep."""
    before, after = assemble(old), assemble(new)
    lost = [f"{name} switched on" for name in old.on if name not in after.active and name not in after.missing]
    lost += [f"{name} switched off" for name in old.off if name in after.active]
    for key, value in old.settings.items():
        kept = key in before.settings and key in after.settings and after[after.settings[key]] == value
        if not kept and new.settings.get(key) != value:
            lost.append(f"the setting {key} = {str(value).lower()}")
    for book, entries in old.books.items():
        lost += [f"'{name}' in {book}" for name, entry in entries.items() if new.books.get(book, {}).get(name) != entry]
    return lost


class RulesOn(Directive, frozen=True):
    """Switch rules on."""

    key = "rules on"
    group = "Set up"
    example = "rules on boosted-reroll heroic-resolve"

    rules: tuple[str, ...]

    def direct(self, referee: Referee) -> None:
        config = referee.state.rules.config
        names = [rule_name(name, config) for name in self.rules]
        adopt(referee, switched(config, on=names), f"Rules switched on: {listed(names)}.")


class RulesOff(Directive, frozen=True):
    """Switch rules off."""

    key = "rules off"
    group = "Set up"
    example = "rules off fumbles"

    rules: tuple[str, ...]

    def direct(self, referee: Referee) -> None:
        config = referee.state.rules.config
        names = [rule_name(name, config) for name in self.rules]
        adopt(referee, switched(config, off=names), f"Rules switched off: {listed(names)}.")


class RulesSet(Directive, frozen=True):
    """Change a rule's setting."""

    key = "rules set"
    group = "Set up"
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
        lost = dropped(state.rules.config, self.config)
        adopt(referee, self.config, f"The table now plays by {self.config.title or f'new {self.config.base} rules'}.")
        if lost:
            referee.notes.append(f"That drops or changes: {'; '.join(lost)}. An undo brings them back.")
