from pathlib import Path
from typing import Annotated, Any

from tablelaw.campaign.campaign import Campaign
from tablelaw.commands.files import Source
from tablelaw.commands.request import Request, Result
from tablelaw.commands.session import Session
from tablelaw.commands.sources import NAME_OR_FILE, rules_in
from tablelaw.engine.commands import Word
from tablelaw.engine.ruleset import Config
from tablelaw.rules.catalog import RULESETS

_RULES = f"One of {', '.join(RULESETS)}; or a rules file, which is copied in. Unless given, cinematic."


class Started(Result):
    file: Path
    config: Config

    def data(self) -> dict[str, Any]:
        return {"file": str(self.file), "rules": self.config.base}

    def text(self) -> str:
        base = self.config.base
        under = self.config.title or f"the {base} rules{'' if self.config == Config(base) else ', with your changes'}"
        return f"Started {self.file}, under {under}. Next: tablelaw add FILE, with a sheet or a stat block."


class New(Request[Started], frozen=True):
    """Start a campaign in a new file."""

    key = "new"
    group = "Set up"
    example = "new game.tablelaw --rules cinematic"
    local = True

    file: Path
    rules: Annotated[Source, Word(_RULES), NAME_OR_FILE] = Source("cinematic")

    def run(self, session: Session) -> Started:
        path = self.file if self.file.suffix or self.file.is_dir() else self.file.with_suffix(".tablelaw")
        config = rules_in(self.rules)
        Campaign.create(path, config).close()
        return Started(path, config)
