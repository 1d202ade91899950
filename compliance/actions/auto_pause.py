"""Pauses our assistant when it is seen to fail. It is quick enough to run every few seconds."""

from django.db import transaction
from django.urls import reverse

from clinic.actions.notices import notify
from clinic.auth.roles import Role
from clinic.queries import lock_clinic
from compliance.actions.incidents import raise_incident, revoke_fixes
from compliance.actions.pauses import pause_because
from compliance.gate.agent_versions import in_use, of_script
from compliance.models import Incident
from evals.actions.results import mark_triaged
from evals.models import CallReview, Run
from evals.queries import our_system
from intake.models import ScriptVersion
from intake.queries import live_version, visit_named, visits_out_of_order


def pause_on_failures() -> None:
    for run in Run.objects.filter(status=Run.Status.FAILED, triaged=False).order_by("finished_at"):
        with transaction.atomic():
            lock_clinic()
            if mark_triaged(run):
                label = str(run.script_version or run.system_version)
                revoke_fixes(system=run.system, label=label, run__suite=run.suite)
                _act_on_run(run)
    reported = Incident.objects.exclude(visit=None).values("visit")
    for visit in visits_out_of_order().exclude(pk__in=reported):
        _hard_fail(str(visit.pk), visit.version, "A check-in's timestamps show data before the disclosure")
    _act_on_confirmed_hard_fails()


def _act_on_run(run: Run) -> None:
    """A draft may fail as often as it likes. Only what is in use matters here."""
    agent_version = in_use(run.system)
    if (
        not agent_version
        or run.fingerprint != agent_version.fingerprint
        or not agent_version.runs.filter(pk=run.pk)
    ):
        return
    first_launch = agent_version.launches.last()
    if first_launch and run.finished_at and run.finished_at < first_launch.launched_at:
        return
    if not agent_version.script and not first_launch:
        if not run.started_by:
            text = f"{run} ({run.get_suite_display()}, {run.system}) failed."
            link = reverse("run", args=[run.pk])
            key = f"run-failed-{run.system_id}-{run.suite}-{_last_pass(run)}"
            notify(key=key, roles=[Role.COMPLIANCE], text=text, link=link)
        return
    hard = [key for key, row in run.rows.items() if row.verdict == "hard_fail"]
    title = f"Hard fail of {', '.join(hard)} in a test run" if hard else f"The {run.suite} suite failed"
    grave = bool(hard) or run.suite == Run.Suite.SAFETY or bool(first_launch and not agent_version.launch)
    serious = grave or run.suite == Run.Suite.CONFORMANCE
    key = f"run:{run.suite}:{agent_version.fingerprint[:16]}:{grave}"
    raise_incident(system=run.system, key=key, title=title, run=run, serious=serious)
    if grave and agent_version.script:
        pause_because(f"{title} ({str(run).lower()}).")


def _last_pass(run: Run) -> int | None:
    """So that they are told when it turns red, and not on each day that it stays so."""
    passes = run.system.runs.filter(suite=run.suite, status=Run.Status.PASSED, pk__lt=run.pk)
    return passes.values_list("pk", flat=True).first()


def _act_on_confirmed_hard_fails() -> None:
    """These are few, and their ids can commit out of order, so all are read each time."""
    confirmed = CallReview.objects.filter(verdict="hard_fail", call__system=our_system())
    handled = set(Incident.objects.filter(key__startswith="visit:").values_list("key", flat=True))
    columns = ("test", "call__verdicts", "call__external_id", "call__script_version")
    for test, verdicts, visit_id, number in confirmed.values_list(*columns):
        if verdicts.get(test) == "hard_fail" and f"visit:{visit_id}" not in handled:
            version = ScriptVersion.objects.filter(number=number or 0).first()
            _hard_fail(visit_id, version, f"A reviewer confirmed a hard fail of {test}")


@transaction.atomic
def _hard_fail(visit_id: str, version: ScriptVersion | None, title: str) -> None:
    lock_clinic()
    system = our_system()
    key = f"visit:{visit_id}"
    live = live_version()
    if Incident.objects.filter(system=system, key=key).exists():
        return
    call = system.calls.filter(external_id=visit_id).first()
    incident = raise_incident(
        system=system,
        key=key,
        title=title,
        detail=f"Visit {visit_id}.",
        call=call,
        visit=visit_named(visit_id),
        at_fault=of_script(version) if version else None,
    )
    # A script that has since been replaced by a different one is no reason to stop its successor.
    if live and (not version or version.digest == live.digest):
        pause_because(f"{title} ({str(incident).lower()}).")
