from pathlib import Path
from typing import Annotated, Any

from tablelaw.campaign.campaign import Campaign
from tablelaw.commands.files import Source
from tablelaw.commands.request import Request, Result
from tablelaw.commands.session import Session
from tablelaw.commands.sources import NAME_OR_FILE, rules_in
from tablelaw.engine.commands import Word
from tablelaw.engine.rulesets.ruleset import Config
from tablelaw.rules.catalog import RULESETS, assemble, switched

_RULES = f"One of {', '.join(RULESETS)}; or a rules file, which is copied in. Unless given, cinematic."
_BY_POST = {"by-post": "standing orders that ask few questions", "block-initiative": "turns that allies share"}


class Started(Result):
    file: Path
    config: Config
    offered: list[str]  # rules for play by post that are off

    def data(self) -> dict[str, Any]:
        return {"file": str(self.file), "rules": self.config.base, "by_post": self.offered}

    def text(self) -> str:
        base = self.config.base
        under = self.config.title or f"the {base} rules{'' if self.config == Config(base) else ', with your changes'}"
        started = f"Started {self.file}, under {under}. Next: tablelaw add FILE, with a sheet or a stat block."
        if not self.offered:
            return started
        gains = " and ".join(_BY_POST[name] for name in self.offered)
        return f"{started}\nPlaying by post? For {gains}: tablelaw rules on {' '.join(self.offered)}"


def _for_play_by_post(config: Config) -> list[str]:
    """Those that are off and would make a difference."""
    rules = assemble(config)
    useful = {
        "by-post": any(each.on_die or each.name == "aoo" for each in rules.decisions.values()),
        "block-initiative": "initiative" in rules.active,
    }
    return [name for name in _BY_POST if useful[name] and name not in rules.active]


def start_campaign(path: Path, rules: Source, by_post: bool) -> Config:
    config = rules_in(rules)
    if by_post:
        config = switched(config, on=_for_play_by_post(config))
    Campaign.create(path, config).close()
    return config


class New(Request[Started], frozen=True):
    """Start a campaign in a new file."""

    key = "new"
    group = "Set up"
    example = "new game.tablelaw --rules cinematic"
    local = True

    file: Path
    rules: Annotated[Source, Word(_RULES), NAME_OR_FILE] = Source("cinematic")
    by_post: Annotated[bool, Word("With the standing orders and the initiative that suit play by post.")] = False

    def run(self, session: Session) -> Started:
        path = self.file if self.file.suffix or self.file.is_dir() else self.file.with_suffix(".tablelaw")
        config = start_campaign(path, self.rules, self.by_post)
        return Started(path, config, _for_play_by_post(config))
