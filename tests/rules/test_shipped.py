import subprocess
import sys

import msgspec
import pytest

from tablelaw.engine.rulesets.contents import Listed, Listing
from tablelaw.engine.rulesets.ruleset import Config, Ruleset
from tablelaw.rules import shipped
from tablelaw.rules.book_entries import books_of
from tablelaw.rules.catalog import FOLDERS, RULESETS, known_rules


@pytest.mark.parametrize("base", RULESETS)
def test_rules_from_their_listing_are_the_rules_themselves(base):
    found = {rule: modules for folder in RULESETS[base].folders for rule, modules in shipped.imported(folder).items()}
    stored = msgspec.msgpack.encode([Listing.of(*each) for each in found.items()])
    listed = map(Listed, msgspec.msgpack.decode(stored, type=list[Listing]))
    real, lazy = (Ruleset(Config(base), rules, RULESETS[base].game) for rules in (found, listed))
    for book in books_of(real).values():
        assert list(lazy[book]) == list(real[book])
        assert book.large or dict(lazy[book]) == dict(real[book])
    for rule in real.active.values():
        assert all(hook in lazy[step] for step, hook in rule.hooks)
        assert all(lazy[slot] is owner for slot, owner in rule.slots.items())
        assert all(deriver in lazy.derivers(deriver.stat) for deriver in rule.derivers)
    assert dict(lazy.commands) == dict(real.commands) and lazy.decisions == real.decisions


def test_no_two_books_or_slots_share_a_name():
    rules = [rule for folder in FOLDERS for rule in shipped.imported(folder)]
    for parts in ({book for rule in rules for book, _ in rule.books}, {slot for rule in rules for slot in rule.slots}):
        names = sorted(part.name for part in parts)
        assert names == sorted(set(names))


def test_a_listing_is_used_until_a_source_changes(tmp_path, monkeypatch):
    rules = shipped.imported("shadowfinder")
    monkeypatch.setattr(shipped, "imported", lambda folder: rules)
    monkeypatch.setattr(shipped, "HERE", tmp_path)

    def listed(edition):
        monkeypatch.setattr(shipped, "_edition", lambda: edition)
        return {isinstance(rule, Listed) for rule in shipped.in_folder.__wrapped__("shadowfinder").values()}

    assert [listed(1), listed(1), listed(2), listed(2)] == [{False}, {True}, {False}, {True}]
    (tmp_path / "__pycache__/shadowfinder.listing").write_bytes(b"\x82")
    assert listed(2) == {False}


def test_a_ruleset_is_put_together_without_importing_its_rules():
    script = "import sys; from tablelaw.rules.catalog import *; assemble(Config('cinematic')); print(*sys.modules)"
    for _ in range(2):
        imported = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "tablelaw.rules.catalog" in imported and "tablelaw.rules.cinematic" not in imported


@pytest.mark.parametrize("order", [1, -1])
def test_a_rule_is_whole_once_its_own_modules_are_imported(order):
    script = f"""
from tablelaw.rules.catalog import *
print([name for name, rule in list(known_rules().items())[::{order}] if set(Rule.offers(rule)) != set(rule.offers())])
"""
    known_rules()  # so that there is a listing
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"
