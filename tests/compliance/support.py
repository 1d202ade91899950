"""Reaches the gate's states through its real actions. Only runs and counted calls are written directly."""

from datetime import timedelta
from uuid import uuid4

from django.utils import timezone

from clinic.actions.ledger import append_to_ledger
from clinic.models import Location
from compliance.actions.decisions import decide_against
from compliance.actions.launches import approve_red_flags, approve_version, attest_version
from compliance.actions.reviews import complete_review
from compliance.gate.agent_versions import find_agent_version, in_use, of_script
from compliance.gate.criteria import examine_gate
from compliance.gate.red_flags import red_flag_approval
from compliance.gate.run_validity import latest_runs
from compliance.gate.standing import standing_of
from compliance.monitoring.rates import last_days, trends
from compliance.queries import overdue_reviews
from evals.actions.calls import judge_waiting_calls, store_call
from evals.actions.systems import save_system
from evals.engine.call import Call, Turn
from evals.engine.results import TESTS
from evals.models import Run, StoredCall, System
from evals.queries import clinic_suite, production_calls
from intake.actions.escalations import acknowledge_escalation
from staffdesk.actions.drills import start_drill
from staffdesk.actions.pager_messages import send_next_page
from staffdesk.actions.setup import save_contact
from staffdesk.models import Contact
from tests.support.clinic import PASSWORD, submitted_version
from tests.support.listeners import web_listener

GREETING = "This is Elm Street Clinic's automated assistant, calling to confirm a visit."


def record_runs(agent_version, status="passed", suites=None, by=None, verdict=None):
    """Runs with a chosen result. tests/evals and tests/browser earn theirs."""
    for suite in suites or latest_runs(agent_version):
        row = {"name": suite, "verdict": verdict or ("pass" if status == "passed" else "fail")}
        keys = TESTS if suite == "conformance" else ["core"]
        number = agent_version.script.number if agent_version.script else None
        run = agent_version.runs.filter(suite=suite, status="queued").first() or Run(
            trigger="person", started_by=by
        )
        run.system, run.suite, run.script_version, run.fingerprint = (
            agent_version.system,
            suite,
            number,
            agent_version.fingerprint,
        )
        run.system_version = "" if number else agent_version.label
        run.suite_hash = clinic_suite(suite, agent_version.system).digest
        run.status, run.finished_at = status, None if status == "running" else timezone.now()
        run.results = [(key, row) for key in keys] if status in ("passed", "failed") else []
        run.save()
        if run.finished_at:
            facts = {"status": status, "fingerprint": run.fingerprint}
            verdicts = {key: row.verdict for key, row in run.rows.items()}
            append_to_ledger(kind="run", subject=run.pk, facts=facts | {"verdicts": verdicts})
    return agent_version


def drill(people, locations=None):
    with web_listener() as pager:
        contact = Contact.objects.first() or Contact(name="On call")
        save_contact(contact=contact, address=f"json://{pager.host}", by=people.admin)
        for location in locations or Location.objects.all():
            alert = start_drill(location=location, by=people.admin).escalation
            acknowledge_escalation(escalation=alert, by=people.desk)
        while send_next_page(contact.pk):
            pass


def make_ready(people, agent_version):
    if not red_flag_approval(agent_version.script):
        approve_red_flags(agent_version=agent_version, password=PASSWORD, by=people.nurse)
    drill(people)
    return record_runs(agent_version)


def ready_version(people, **phrases):
    return make_ready(people, of_script(submitted_version(people.admin, **phrases)))


def attest(agent_version, by):
    return attest_version(agent_version=agent_version, password=PASSWORD, by=by)


def approve(agent_version, by, **terms):
    return approve_version(
        agent_version=agent_version, password=PASSWORD, reason="It passed.", **terms, by=by
    )


def say_no(agent_version, kind, by, reason="It is not good enough."):
    return decide_against(agent_version=agent_version, kind=kind, password=PASSWORD, reason=reason, by=by)


def standing(agent_version):
    return str(standing_of(find_agent_version(agent_version.lasting_key)))


def monitoring(system):
    return trends(production_calls(system), last_days())


def sign_both(people, agent_version, **terms):
    attest(agent_version, people.compliance)
    approve(agent_version, people.admin, **terms)
    return fresh(agent_version)


def launch(people, **phrases):
    return sign_both(people, ready_version(people, **phrases))


def fresh(agent_version):
    return find_agent_version(agent_version.key)


def blockers(agent_version):
    return [blocker.name for blocker in examine_gate(fresh(agent_version)).blockers]


def upgrade(monkeypatch, release="9.9+new"):
    monkeypatch.setattr("intake.models.fingerprint.code_digest", lambda: release)


def finish(review, people, **options):
    by = getattr(people, review.cadence.role)
    options = {"answers": all_yes(review), "notes": "Done.", "by": by} | options
    return complete_review(review=review, **options)


def all_yes(review):
    return dict.fromkeys(review.cadence.items, ("yes", ""))


def ticked(review):
    """As its form is sent."""
    return {f"answer-{number}": "yes" for number in range(len(review.cadence.items))}


def finish_overdue_reviews(people):
    drill(people)
    for review in overdue_reviews().exclude(cadence__key="new_release"):
        finish(review, people)


def vendor(people, version="1.0"):
    return in_use(save_system(system=System(name="Acme phone", version=version), by=people.admin))


def add_calls(agent_version, count, ago=timedelta(), **counted):
    tried = [test for test, verdict in counted.get("verdicts", {}).items() if verdict != "untested"]
    StoredCall.objects.bulk_create(
        StoredCall(
            system=agent_version.system,
            external_id=uuid4().hex,
            script_version=agent_version.script.number if agent_version.script else None,
            system_version="" if agent_version.script else agent_version.label,
            content={"id": "x", "channel": "text", "turns": []},
            occurred_at=timezone.now() - ago,
            judged_at=timezone.now(),
            counted_since=dict.fromkeys(counted, timezone.now().timestamp()),
            **{"monitored": True, "outcome": " ".join(tried)} | counted,
        )
        for _ in range(count)
    )


def judged_call(agent_version, *texts, id=None, ago=timedelta(), **more):
    """The agent speaks first, and the two sides take turns ten seconds apart."""
    turns = [
        Turn(speaker="person" if i % 2 else "agent", text=text, start=i * 10) for i, text in enumerate(texts)
    ]
    given = {"recorded_by": "system", "ended_by": "person", "started_at": timezone.now() - ago} | more
    call = Call(id=id or uuid4().hex, turns=turns, **given)
    store_call(
        system=agent_version.system,
        call=call,
        script_version=agent_version.script.number if agent_version.script else None,
    )
    judge_waiting_calls()
    return StoredCall.objects.get(external_id=call.id)


def new_version(agent_version, people, label):
    system = System.objects.get(pk=agent_version.system.pk)
    system.version = label
    return in_use(save_system(system=system, by=people.admin))
