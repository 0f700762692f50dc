from typing import Annotated

from tablelaw.analysis.simulation.comparison import Variant, as_it_is, compare, with_values, without, without_each
from tablelaw.analysis.simulation.runner import Runner
from tablelaw.commands.analyse._fighting import Fighting, Fought
from tablelaw.commands.fields import Typed
from tablelaw.commands.files import Source
from tablelaw.commands.session import Session
from tablelaw.commands.sources import NAME_OR_FILE, rules_in
from tablelaw.engine.commands import Word
from tablelaw.engine.rulesets.ruleset import Config
from tablelaw.errors import Refusal
from tablelaw.views.reports.charts import Report
from tablelaw.views.reports.fights import comparison_report


class Compared(Fought):
    def report(self) -> Report:
        return comparison_report(self.found)


class Compare(Fighting, frozen=True):
    """See what rules do to an encounter. Unless told what to compare, it switches off each house rule in turn."""

    key = "compare"
    example = "compare --against pf1"

    against: Annotated[tuple[Source, ...], Word("Compare with these rules."), NAME_OR_FILE] = ()
    off: Annotated[tuple[str, ...], Word("Compare with this rule switched off."), Typed("RULE")] = ()
    setting: Annotated[str, Word("Compare values of this setting."), Typed("KEY[=VALUE,...]")] = ""
    by: Annotated[str, Word("Rank by win, defeat, drop, death, health or rounds."), Typed("MEASURE")] = "health"

    def analyse(self, session: Session) -> Compared:
        state, tactics = self.setting_out(session)
        variants = self._variants(state.rules.config)
        with session.watching() as progress, Runner(self.fights, self.seed, self.jobs, progress) as runner:
            return Compared(compare(state, variants, runner, tactics, self.by))

    def _variants(self, config: Config) -> list[Variant]:
        variants = [as_it_is(config)]
        if self.setting:
            key, _, values = self.setting.partition("=")
            variants = with_values(config, key, values.split(",") if values else [])
            if len(variants) < 2:
                raise Refusal(f"Give another value to compare with {variants[0].name}, as in --setting KEY=VALUE.")
        for source in self.against:
            variant = as_it_is(rules_in(source))
            variants.append(variant if variant.config.title else variant._replace(name=source.name or variant.name))
        variants += [without(variants[0].config, name) for name in self.off]  # so that the rule is all that differs
        return variants + without_each(config) if len(variants) == 1 else variants
