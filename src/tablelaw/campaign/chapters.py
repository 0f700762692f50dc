"""Chapters of the open dice. Each has a seed, committed to at its start and revealed at its end.

Neither mixing nor revealing can be undone: `undo` passes over their entries.
"""

from typing import NamedTuple

from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.dice.streams import Streams, commitment_to, new_seed
from tablelaw.campaign.records import Event
from tablelaw.campaign.storage.layout import chain
from tablelaw.campaign.storage.public import MIX, REVEAL
from tablelaw.errors import Refusal
from tablelaw.text import one_line, pick

MAX_WORDS = 200  # characters
MARK = 16  # the digits of a hash that are published


class Pledge(NamedTuple):
    """What binds the GM: to the dice that are to come, and to the public log so far."""

    chapter: int
    commitment: str
    mark: str

    def __str__(self) -> str:
        log = f" Log mark {self.mark}." if self.mark else ""
        return f"Dice: chapter {self.chapter}, commitment {self.commitment}.{log}"


def pledge(campaign: Campaign) -> Pledge:
    with campaign.store.transaction():
        streams = campaign.store.meta("streams", Streams)
        return Pledge(streams.chapter, commitment_to(streams.public_seed), campaign.store.head("public_log")[1][:MARK])


def identity(campaign: Campaign) -> str:
    """The first chapter's commitment, which every copy and export of a campaign shares."""
    with campaign.store.transaction():
        streams = campaign.store.meta("streams", Streams)
    return commitment_to([*streams.revealed, streams.public_seed][0])


def mix_words(campaign: Campaign, player: str, words: str) -> str:
    """Let a player's words change every open die that is left in the chapter. The result is the news."""
    if len(words) > MAX_WORDS:
        raise Refusal(f"Words for the dice have a limit of {MAX_WORDS} characters.")
    if not (words := one_line(words)):
        raise Refusal("Give some words to mix in. Any will do, if the GM could not have guessed them.")
    with campaign.store.transaction(write=True):
        creatures = campaign.state().world.creatures.values()
        player = pick(player, {who.player for who in creatures if who.player and not who.hidden}, "player")
        streams = campaign.store.meta("streams", Streams)
        streams.words = chain(streams.words, words)
        news = f"{player} mixes words into the dice: “{words}”"
        return _log(campaign, streams, MIX, {"player": player, "words": words}, news)


def end_chapter(campaign: Campaign) -> str:
    """Reveal the seed and commit to a new one. The result is the news."""
    with campaign.store.transaction(write=True):
        streams = campaign.store.meta("streams", Streams)
        streams.revealed.append(seed := streams.public_seed)
        streams.public_seed, streams.words = new_seed(), ""
        commitment = commitment_to(streams.public_seed)
        news = f"Chapter {streams.chapter - 1} of the dice ends. Its seed was {seed}."
        news += f" Chapter {streams.chapter} begins, with the commitment {commitment}."
        return _log(campaign, streams, REVEAL, {"seed": seed, "commitment": commitment}, news)


def _log(campaign: Campaign, streams: Streams, command: str, fields: dict[str, str], news: str) -> str:
    entry = campaign.new_entry(command)
    entry.fields, entry.events = fields, [Event(news, news)]
    campaign.store.append(entry)
    campaign.store.set_meta(streams=streams)
    return news
