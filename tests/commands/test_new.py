import pytest

import tablelaw
from tablelaw.commands.running import run_words
from tablelaw.commands.session import Session


@pytest.mark.parametrize(
    ("rules", "suited"), [("pf1", ["by-post", "block-initiative"]), ("cinematic", ["by-post"]), ("ratings", [])]
)
def test_a_new_campaign_is_offered_the_rules_that_suit_play_by_post(tmp_path, rules, suited):
    assert run_words(Session(), ["new", str(tmp_path / "a"), "--rules", rules])["by_post"] == suited
    made = run_words(Session(), ["new", str(tmp_path / "b"), "--rules", rules, "--by-post"])
    with tablelaw.Campaign.open(made["file"]) as game:
        assert game._campaign.rules().config.on == tuple(sorted(suited))
