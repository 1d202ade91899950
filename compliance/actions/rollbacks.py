"""Going back to a script that was approved before."""

from django.db import transaction
from django.urls import reverse

from clinic.actions.ledger import append_to_ledger
from clinic.actions.notices import notify
from clinic.auth.permissions import acting, require
from clinic.auth.roles import Role
from clinic.exceptions import Refused
from clinic.models import Person
from clinic.queries import lock_clinic
from compliance.gate.agent_versions import AgentVersion, of_script
from compliance.gate.red_flags import ask_for_approval, dropped_red_flags, red_flag_approval
from compliance.gate.run_validity import fault_of, latest_runs, suites_in_the_way
from compliance.gate.standing import standing_of
from compliance.models import Rollback
from compliance.queries import open_incidents
from evals.actions.runs import run_now
from intake.actions.scripts import lock_version, restore_version
from intake.models import ScriptVersion


def roll_back(*, version: ScriptVersion, reason: str, by: Person) -> Rollback:
    """At once if nothing has changed since it was signed and passed. Otherwise after its suites pass."""
    require(by, Role.ADMIN)
    if version.status == ScriptVersion.Status.RETIRED and _drops_unsigned(version):
        # Outside the transaction, which the refusal below rolls back.
        ask_for_approval(version)
    with acting(by, Role.ADMIN):
        agent_version = of_script(lock_version(version, ScriptVersion.Status.RETIRED))
        if not agent_version.launches.exists():
            raise Refused(f"{version} was never approved, so it must go through the launch gate.")
        if not reason.strip():
            raise Refused("Say why you are rolling back.")
        if held := _held_back(agent_version):
            raise Refused(held)
        abandon_rollback(f"A rollback to {version} replaced it.")
        rollback = Rollback.objects.create(version=version, reason=reason, asked_by=by)
        if agent_version.launch and all(
            run and not fault_of(run, agent_version) for run in latest_runs(agent_version).values()
        ):
            _carry_out(rollback, agent_version)
        else:
            run_now(number=version.number, by=by)
        return rollback


def finish_waiting_rollback() -> None:
    waiting = Rollback.objects.filter(status=Rollback.Status.WAITING)
    if not waiting.exists():
        return
    with transaction.atomic():
        lock_clinic()
        for rollback in waiting.all():
            agent_version = of_script(rollback.version)
            if any(run and not run.finished_at for run in latest_runs(agent_version).values()):
                continue
            if problem := " ".join(suites_in_the_way(agent_version)) or _held_back(agent_version):
                abandon_rollback(problem)
            else:
                _carry_out(rollback, agent_version)


def abandon_rollback(problem: str) -> None:
    for rollback in Rollback.objects.filter(status=Rollback.Status.WAITING):
        rollback.status = Rollback.Status.ABANDONED
        rollback.problem = problem
        rollback.save()
        _tell(rollback, f"The rollback to {str(rollback.version).lower()} did not happen. {problem}")


def _held_back(agent_version: AgentVersion) -> str:
    """Otherwise one click would bring back the very script that a pause and a fix had replaced."""
    if (standing := standing_of(agent_version)).forbids_use:
        return (
            f"{agent_version.name} is “{str(standing).lower()}”. Copy it, and take the copy through the gate."
        )
    if agent_version.script and (dropped := _drops_unsigned(agent_version.script)):
        asked = "A nurse must sign for that first, and has been asked to."
        return f"{agent_version.name} would drop {dropped}. {asked}"
    incident = (
        open_incidents()
        .filter(system=agent_version.system, version_label=agent_version.label, serious=True)
        .last()
    )
    return (
        f"{incident} is serious, and is open against {agent_version.name.lower()}. Close it first."
        if incident
        else ""
    )


def _drops_unsigned(version: ScriptVersion) -> str:
    return "" if red_flag_approval(version) else "; ".join(dropped_red_flags(version))


def _carry_out(rollback: Rollback, agent_version: AgentVersion) -> None:
    restore_version(version=rollback.version)
    rollback.status = Rollback.Status.DONE
    rollback.save()
    facts = {
        "version": agent_version.label,
        "fingerprint": agent_version.fingerprint,
        "by": rollback.asked_by.name,
    }
    append_to_ledger(kind="rollback", subject=rollback.pk, facts=facts)
    _tell(rollback, f"{rollback.asked_by} rolled the check-in back to {str(rollback.version).lower()}.")


def _tell(rollback: Rollback, text: str) -> None:
    link = reverse("gate", args=[rollback.version.number])
    notify(
        key=f"rollback:{rollback.pk}",
        roles=[Role.COMPLIANCE],
        people=[rollback.asked_by],
        text=text,
        link=link,
    )
