"""An action's agenda as it is stored while the action is paused."""

from tablelaw.campaign.records import Job
from tablelaw.campaign.storage.state import plain
from tablelaw.engine.agenda import Agenda, Together, together
from tablelaw.engine.commands import Task


def job_for(task: Task, prefix: str = "") -> Job:
    return Job(task.key, plain(task), task.dice_prefix or prefix, task.holds_up())


def jobs_for(tasks: Agenda[Task], prefix: str) -> Agenda[Job]:
    return tuple(
        Together(tuple(jobs_for(branch, prefix) for branch in step.branches))
        if isinstance(step, Together)
        else job_for(step, prefix)
        for step in tasks
    )


def agenda_of(job: Job) -> Agenda[Job]:
    if job.kind:
        return (job,)
    return tuple(step for stage in job.after for step in together(map(agenda_of, stage)))


def as_job(agenda: Agenda[Job]) -> Job:
    if len(agenda) == 1 and isinstance(agenda[0], Job):
        return agenda[0]
    stages = [[*map(as_job, step.branches)] if isinstance(step, Together) else [step] for step in agenda]
    return Job("", after=stages)
