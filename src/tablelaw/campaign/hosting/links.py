"""Links, which are the only way in. A link's token hashes to its cookie, and the cookie to what the file keeps."""

import hashlib
import secrets

from tablelaw.campaign.campaign import Campaign
from tablelaw.campaign.storage.state import State
from tablelaw.campaign.storage.store import Store
from tablelaw.errors import Refusal
from tablelaw.text import one_line, slug

MAX_LINKS_EACH = 50
MAX_PLAYERS = 200
MAX_NAME = 100

Links = dict[str, str | None]  # whose each stored hash is, oldest first


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode("utf-8", "replace")).hexdigest()


def new_token() -> str:
    return secrets.token_urlsafe(24)


def stored(token: str) -> str:
    return digest(digest(token))


def address(base: str, token: str) -> str:
    return f"{base}/join/{token}"


def links_of(store: Store) -> Links:
    with store.transaction():
        return store.meta("links", Links, {})


def revoked_of(store: Store) -> list[str]:
    """The GM's latest. A server tells by these whether its own link was ended, or the file is another."""
    with store.transaction():
        return store.meta("revoked", list[str], [])


def grant(store: Store, viewer: str | None, token: str) -> None:
    """The viewer's earlier links still work, since nobody can be shown one again."""
    with store.transaction(write=True):
        links = links_of(store) | {stored(token): viewer}
        if len(set(links.values()) - {None}) > MAX_PLAYERS:
            raise Refusal(f"A table has links for up to {MAX_PLAYERS} players. Revoke some first.")
        oldest = [key for key, whose in links.items() if whose == viewer][:-MAX_LINKS_EACH]
        store.set_meta(links={key: whose for key, whose in links.items() if key not in oldest})


def invite(store: Store, viewer: str | None, base: str) -> str:
    token = new_token()
    grant(store, viewer, token)
    return address(base, token)


def revoke(campaign: Campaign, viewer: str | None, but: str = "") -> int:
    """End all of a viewer's links but the one in use, and say how many there were."""
    store = campaign.store
    with store.transaction(write=True):
        links = as_on_the_sheets(links_of(store), campaign.state())
        kept = {key: whose for key, whose in links.items() if whose != viewer or key == but}
        store.set_meta(links=kept)
        if viewer is None:
            store.set_meta(revoked=[*revoked_of(store), *(links.keys() - kept.keys())][-MAX_LINKS_EACH:])
    return len(links) - len(kept)


def as_on_the_sheets(links: Links, state: State) -> Links:
    """A link made for `sam` before there was a character serves `Sam` when one arrives."""
    runners = players(state, {})
    spelled = {slug(name): name for name in runners}
    return {
        key: whose if whose in (None, *runners) else spelled.get(slug(whose or ""), whose)
        for key, whose in links.items()
    }


def players(state: State, links: Links) -> list[str]:
    """Those who run a creature, and then those who only have a link."""
    names = [*(who.player for who in state.world.creatures.values()), *links.values()]
    return [name for name in dict.fromkeys(names) if name is not None]


def player_named(campaign: Campaign, typed: str) -> str | None:
    """`gm`, a known player, the player of a character, or else someone new: `Al` is not short for alice."""
    name, state = one_line(typed), campaign.state()
    if not 0 < len(name) <= MAX_NAME:
        raise Refusal(f"A player's name needs 1 to {MAX_NAME} characters.")
    known = players(state, as_on_the_sheets(links_of(campaign.store), state))
    if name in known and slug(name) != "gm":
        return name
    aliases: dict[str, str | None] = {
        slug(who.name): who.player for who in state.world.creatures.values() if who.player
    }
    aliases |= {slug(each): each for each in known} | {"gm": None}
    return aliases.get(slug(name), name)
