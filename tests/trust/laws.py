"""What must hold after every command, whatever the rules."""

from tablelaw.campaign.play.answers import asked_of
from tablelaw.campaign.play.referee import DIVERGED
from tablelaw.engine.figures import figures
from tablelaw.rules.core.time.turns import acting
from tablelaw.views.log import log_view
from tablelaw.views.posts.post import write_post
from tablelaw.views.projection import ANYONE, table_view

REWRITING = ("undo", "redo", "amend", "rules", "set", "add")  # these may put any figure anywhere
RESTORING = ("rest", "session", "scene", "wait")  # what these bring back goes without saying


def pools_changed(entry, state):
    """Of each creature that the entry may have touched."""
    touched = [
        who
        for key, who in state.world.creatures.items()
        if {"rules", f"creature/{key}", f"sheet/{key}"} & entry.changes.keys()
    ]
    return [(who, figure) for who in touched for figure in figures(who) if figure.pool and figure.value is not None]


def pools_are_in_bounds(pools):
    for who, figure in pools:
        most = figure.value if figure.maximum is None else figure.maximum
        least = figure.value if figure.bar and who.has("dead") else figure.least  # overkill has no floor
        assert min(least, most) <= figure.value <= most, f"{who.name}'s {figure.key} is {figure.value}"


def held(state, who, pool):
    """Its tally, with what is only reserved by a paused action."""
    spent = [each for action in state.paused for job in action.job.paused() for each in job.tape.spent]
    return who.tally.get(pool, 0) + sum(amount for *whose, amount in spent if whose == [who.id, pool])


def points_are_conserved(move, before, entry, after, pools):
    """None comes or goes untold, and an answer costs what its question said."""
    if move.words[0] in REWRITING:
        return
    earlier = [text for action in before.paused for job in action.job.paused() for text in job.tape.told]
    told = " ".join([*earlier, *(event.text for event in entry.events)])
    for who, figure in pools:
        if figure.key.startswith(("points.", "resolve")) and (old := before.world.creatures.get(who.id)):
            same = held(before, old, figure.pool) == held(after, who, figure.pool)
            assert same or who.name in told or entry.voided or move.words[0] in RESTORING, (
                f"{who.name}'s {figure.key} changed untold"
            )
    if move.words[0] == "answer" and not entry.voided and "no longer" not in told and not _diverged(after):
        question = next((each for each in before.questions() if asked_of(before, each) == move.command.name), None)
        choice = question and next((each for each in question.choices if each.name == move.command.choice), None)
        asked_again = question and any(
            each.key == question.key and each.id != question.id for each in after.questions()
        )
        if choice and choice.cost and (who := after.world.creatures.get(question.who)):
            old = before.world.creatures[who.id]
            paid = old.tally.get(choice.pool, 0) - who.tally.get(choice.pool, 0)
            cost = choice.cost if old[choice.pool] >= choice.cost else 0  # the GM may have taken it meanwhile
            more = sum(choice.pool in event.text.lower() for event in entry.events) > 1  # a gain, or a toll
            more = more or who.has("dead")  # which takes all of a Starfinder's Resolve
            assert paid == cost or more or (asked_again and not paid), f"{choice} took {paid} from {who.name}"


def _diverged(state):
    return any(question.key == DIVERGED for question in state.questions())


def the_dead_do_not_act(move, before, entry, after):
    dead = {key for key, who in after.world.creatures.items() if who.has("dead")}
    assert dead.isdisjoint(who.id for who in acting(after.world))
    if move.words[0] in REWRITING or entry.forced or any(action.forced for action in before.paused):
        return
    long_dead = {key for key, who in before.world.creatures.items() if who.has("dead")} & dead
    for draw in entry.draws:
        deed = draw.label.rpartition(".")[2] in ("attack", "parry", "umd", "stabilize")
        assert not (deed and draw.who in long_dead), f"the dead {draw.who} rolled {draw.label}"
    acts = move.command and move.command.key != "done"  # one who dies in its own turn still has that to end
    if acts and move.command.for_players and move.command.group == "Fight":
        assert getattr(move.command, "name", "") not in long_dead, "the dead acted"


def without_question_ids(value):
    """Undo reopens a question under a new id."""
    if isinstance(value, dict):
        gone = ("id", "asked") if "prompt" in value else ()
        return {key: without_question_ids(each) for key, each in value.items() if key not in gone}
    return list(map(without_question_ids, value)) if isinstance(value, list) else value


def comparable(values):
    return values | {"paused": without_question_ids(values["paused"])}


def seen_by_players(table):
    campaign = table.campaign
    return (
        table.store.head("public_log"),
        table_view(campaign.state(), ANYONE),
        log_view(campaign, ANYONE, last=3),
        write_post(campaign, "text", peek=True).parts,
    )
