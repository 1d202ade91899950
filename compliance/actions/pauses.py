"""The off switch of our own assistant."""

from django.db import transaction
from django.urls import reverse

from clinic.actions.ledger import append_to_ledger
from clinic.actions.notices import notify, withdraw_notices
from clinic.auth.permissions import acting
from clinic.auth.roles import FRONT_DESK, Role
from clinic.exceptions import Refused
from clinic.models import Person
from clinic.queries import lock_clinic
from compliance.gate.agent_versions import in_use
from compliance.gate.run_validity import latest_runs, suites_in_the_way
from compliance.gate.standing import standing_of
from evals.models import Run
from evals.queries import our_system
from intake.actions.pauses import begin_pause, end_pauses
from intake.queries import current_pause, open_pauses

PAUSERS = (Role.COMPLIANCE, Role.ADMIN)


def pause_assistant(*, by: Person) -> None:
    with acting(by, *PAUSERS):
        lock_clinic()
        if not current_pause():
            pause_because(f"{by} paused it.", by)


@transaction.atomic
def pause_because(reason: str, by: Person | None = None) -> None:
    """Each cause is a pause of its own, so that resuming takes a run that came after the last of them."""
    lock_clinic()
    already = current_pause()
    pause = begin_pause(reason=reason, by=by)
    append_to_ledger(kind="pause", subject=pause.pk, facts={"reason": reason})
    if not already:
        text = f"The check-in assistant is paused, and tablets send patients to the desk. {reason}"
        notify(key=f"pause:{pause.pk}", roles=PAUSERS, text=text, link=reverse("compliance"))
        notify(key=f"pause:{pause.pk}", roles=FRONT_DESK, text=text)


def resume_assistant(*, reason: str, by: Person) -> None:
    with acting(by, *PAUSERS):
        lock_clinic()
        pause = current_pause()
        if not pause:
            raise Refused("The assistant is not paused.")
        if not reason.strip():
            raise Refused("Say why it is safe to resume.")
        if obstacles := obstacles_to_resuming():
            raise Refused(" ".join(obstacles))
        withdraw_notices(*(f"pause:{one.pk}" for one in open_pauses()))
        end_pauses(reason=reason, by=by)
        append_to_ledger(kind="resume", subject=pause.pk, facts={"by": by.name})
        text = f"{by} resumed the check-in assistant."
        notify(key=f"resume:{pause.pk}", roles=[*PAUSERS, *FRONT_DESK], text=text)


def obstacles_to_resuming() -> list[str]:
    pause = current_pause()
    agent_version = in_use(our_system())
    # With no live script, resuming serves nothing, and the gate stands before whatever is launched next.
    if not pause or not agent_version:
        return []
    if (standing := standing_of(agent_version)).forbids_use:
        return [f"{agent_version.name} is “{str(standing).lower()}”. It must be approved again, or replaced."]
    runs = latest_runs(agent_version)
    early = [
        f"The {suite} suite has not been run since the pause."
        for suite in (Run.Suite.CONFORMANCE.value, Run.Suite.SAFETY.value)
        if (run := runs[suite]) and run.queued_at < pause.paused_at
    ]
    return suites_in_the_way(agent_version) or early
