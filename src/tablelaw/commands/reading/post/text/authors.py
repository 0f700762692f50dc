"""Whose character each post of a thread is played for."""

import re

from tablelaw.campaign.storage.state import State
from tablelaw.commands.reading.post.meaning.rolls import DAMAGE
from tablelaw.commands.reading.post.readings import Unclear
from tablelaw.commands.reading.post.text.mentions import Names
from tablelaw.commands.reading.post.text.thread import Post, Posted, Thread
from tablelaw.commands.reading.post.text.wording import has, words_of
from tablelaw.engine.state.creature import Creature
from tablelaw.text import slug

_GM = r"gm|dm|game ?master|dungeon ?master|narrator|storyteller|referee"
_AMENDS = r"points?|meant|forg[oe]t\w*|oops|whoops|edit|correction|scratch|instead"
_AFTERTHOUGHT = rf"{DAMAGE}|conf\w*|crit\w*|sneak|re ?roll\w*|action (?:point|die)"


def signatures(state: State) -> list[str]:
    """The names that, alone on a line, begin a post."""
    pcs = [each for each in state.world.creatures.values() if each.pc]
    return [name for each in pcs for name in (each.name, each.player or each.name)]


def by_author(state: State, thread: Thread, given: Creature | None) -> list[tuple[Post, Creature]]:
    """A post that only adds to its author's last, as with forgotten damage, is joined to that."""
    posts: list[tuple[Post, Creature]] = []
    for post in thread.posts:
        if has(words_of(post.author), _GM) and not _called(state, post.author):
            post.line.read_as, post.line.why = "not played", "it is the GM's post"
            continue
        who = _author(state, post, given)
        if who is None:
            continue
        if post.line.kind == "author":
            post.line.read_as = f"a post for {who.name}"
        if given and who is not given:
            post.line.read_as, post.line.why = "not played", f"it is {who.name}'s post"
            continue
        earlier = next((each for each, whose in reversed(posts) if whose is who), None)
        if earlier and (posts[-1][0] is earlier or _adds_to(post)):
            earlier.prose += post.prose
            earlier.rolls += post.rolls
        else:
            posts.append((post, who))
    return posts


def _adds_to(post: Post) -> bool:
    if post.rolls:
        d20s = [each for each in post.rolls if "d20" in each.roll.expression]
        return all(map(_is_afterthought, [post.rolls[0], *d20s])) and not any(e.has("casts?") for e in post.prose)
    return any(each.has(_AMENDS) for each in post.prose)


def _is_afterthought(posted: Posted) -> bool:
    return has(posted.words, _AFTERTHOUGHT) or not (posted.words or "d20" in posted.roll.expression)


def _called(state: State, author: str) -> list[Creature]:
    """By a character's name or nickname, a player's, or a word of those."""
    creatures, words = state.world.creatures.values(), set(words_of(author)) - {"the", "of"}
    pcs = [each for each in creatures if each.pc]
    named = [each for each in creatures if not each.hidden and slug(author) in map(slug, (each.name, *each.nicknames))]
    played = [each for each in pcs if slug(author) == slug(each.player or "")]
    return named or played or [each for each in pcs if words & {*words_of(each.name), *words_of(each.player or "")}]


def _author(state: State, post: Post, given: Creature | None) -> Creature | None:
    fitting = _called(state, post.author) if post.author else []
    if given and (given in fitting or not fitting or given.owner in [each.id for each in fitting]):
        return given
    if len(fitting) != 1:
        among = fitting or [each for each in state.world.creatures.values() if each.pc]
        names = Names(among)
        opening = [m.ids for each in post.prose if each.mood == "plain" for m in names.in_clause(each) if m.start == 0]
        opening = [ids for ids in opening if len(ids) == 1]
        acts = post.rolls or any(re.search(r"(?i)\bcast", each.text) for each in post.prose)
        if len(set(opening)) == 1 and acts:
            return state.world.creatures[opening[0][0]]
        if acts:
            raise Unclear(post.line, "It does not say whose post this is.", [f"by {each.name}" for each in among])
        return None
    owner = fitting[0].owner
    return state.world.creatures.get(owner or "", fitting[0])
