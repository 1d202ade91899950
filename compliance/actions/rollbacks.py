"""Going back to a script that was approved before."""

from django.db import transaction
from django.urls import reverse

from clinic.access import acting, require
from clinic.actions.ledger import append_to_ledger
from clinic.actions.notices import notify
from clinic.errors import Refused
from clinic.models import Clinic, Person
from clinic.roles import Role
from compliance.models import Rollback
from compliance.queries import open_incidents
from compliance.red_flags import ask_for_approval, dropped_red_flags, red_flag_approval
from compliance.runs import fault_of, latest_runs, suites_in_the_way
from compliance.subjects import Subject, of_script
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
        subject = of_script(lock_version(version, ScriptVersion.Status.RETIRED))
        if not subject.launches.exists():
            raise Refused(f"{version} was never approved, so it must go through the launch gate.")
        if not reason.strip():
            raise Refused("Say why you are rolling back.")
        if held := _held_back(subject):
            raise Refused(held)
        abandon_rollback(f"A rollback to {version} replaced it.")
        rollback = Rollback.objects.create(version=version, reason=reason, asked_by=by)
        if subject.launch and all(
            run and not fault_of(run, subject) for run in latest_runs(subject).values()
        ):
            _carry_out(rollback, subject)
        else:
            run_now(number=version.number, by=by)
        return rollback


def finish_waiting_rollback() -> None:
    waiting = Rollback.objects.filter(status=Rollback.Status.WAITING)
    if not waiting.exists():
        return
    with transaction.atomic():
        Clinic.objects.select_for_update().get()
        for rollback in waiting.all():
            subject = of_script(rollback.version)
            if any(run and not run.finished_at for run in latest_runs(subject).values()):
                continue
            if problem := " ".join(suites_in_the_way(subject)) or _held_back(subject):
                abandon_rollback(problem)
            else:
                _carry_out(rollback, subject)


def abandon_rollback(problem: str) -> None:
    for rollback in Rollback.objects.filter(status=Rollback.Status.WAITING):
        rollback.status, rollback.problem = Rollback.Status.ABANDONED, problem
        rollback.save()
        _tell(rollback, f"The rollback to {str(rollback.version).lower()} did not happen. {problem}")


def _held_back(subject: Subject) -> str:
    """Otherwise one click would bring back the very script that a pause and a fix had replaced."""
    if subject.script and (dropped := _drops_unsigned(subject.script)):
        return (
            f"{subject.name} would drop {dropped}. A nurse must sign for that first, and has been asked to."
        )
    incident = (
        open_incidents().filter(system=subject.system, version_label=subject.label, serious=True).last()
    )
    return (
        f"{incident} is serious, and is open against {subject.name.lower()}. Close it first."
        if incident
        else ""
    )


def _drops_unsigned(version: ScriptVersion) -> str:
    return "" if red_flag_approval(version) else "; ".join(dropped_red_flags(version))


def _carry_out(rollback: Rollback, subject: Subject) -> None:
    restore_version(version=rollback.version)
    rollback.status = Rollback.Status.DONE
    rollback.save()
    facts = {"version": subject.label, "fingerprint": subject.fingerprint, "by": rollback.asked_by.name}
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
