"""The phone agent's versions: one breaks and is refused, the vendor gets a letter, and the next is approved.

Each step does nothing if it has been done, so an interrupted history carries on.
"""

from datetime import date, datetime, timedelta
from time import sleep

from compliance.actions.decisions import decide_against
from compliance.actions.incidents import close_incident, update_incident
from compliance.actions.launches import approve_version, attest_version
from compliance.actions.letters import file_letter
from compliance.actions.periodic_checks import open_incidents_for_breaches
from compliance.evidence.letters import LetterDraft
from compliance.gate.agent_versions import AgentVersion, labelled
from compliance.gate.criteria import examine_gate
from compliance.models import Incident, Letter, Signature
from evals.actions.systems import record_version
from evals.models import StoredCall
from evals.queries import suites_for
from waitroom.demo.history.clock import back_at, on_day
from waitroom.demo.history.vendor import VENDOR, add_guided_test, phone_agent
from waitroom.demo.sample import PASSWORD, STORY, person

BROKEN = VENDOR["broken"]
FIXED = VENDOR["fixed"]


def begin_day(day: date, began: date) -> None:
    ago = (began - day).days
    system = phone_agent()
    if system.versions.count() == 1:
        system.versions.update(since=on_day(began, STORY["days"] + 1))
    for story in (BROKEN, FIXED):
        if ago <= story["days_ago"]:
            with back_at(on_day(began, story["days_ago"], hour=6)):
                record_version(system=system, label=story["version"], by=person("compliance"))


def end_day(day: date, began: date) -> None:
    ago = (began - day).days
    if ago <= BROKEN["refused_days_ago"]:
        _refuse(_version(BROKEN["version"]), on_day(began, BROKEN["refused_days_ago"], hour=17))
    if ago <= FIXED["approved_days_ago"]:
        _approve(_version(FIXED["version"]), on_day(began, FIXED["approved_days_ago"], hour=17))


def _version(label: str) -> AgentVersion:
    agent_version = labelled(phone_agent(), label)
    assert agent_version
    return agent_version


def _wait_for_the_judge() -> None:
    while StoredCall.objects.filter(judged_at=None).exists():
        sleep(0.2)


def _refuse(broken: AgentVersion, moment: datetime) -> None:
    officer = person("compliance")
    if Letter.objects.filter(system=broken.system).exists() or not broken.is_present:
        return
    add_guided_test("conformance", BROKEN["test_calls"], moment - timedelta(hours=2), sounds=["typing"])
    _wait_for_the_judge()
    open_incidents_for_breaches()
    # The worker judged the calls, and may have opened these first. Its clock is not set back.
    for call in broken.calls.exclude(counted_since={}):
        call.counted_since = dict.fromkeys(call.counted_since, call.occurred_at.timestamp())
        call.save(update_fields=["counted_since"])
    about = Incident.objects.filter(system=broken.system)
    about.update(opened_at=moment - timedelta(hours=1), due_on=moment.date() + timedelta(days=14))
    with back_at(moment):
        if not broken.decisions.exists():
            kind = Signature.Kind.REFUSED
            decide_against(
                agent_version=broken, kind=kind, password=PASSWORD, reason=BROKEN["reason"], by=officer
            )
        ids = [
            one.digests
            for one in LetterDraft(broken).unreleased_ids
            if one.text.startswith(("call-", "test-"))
        ]
        retest_on = moment.date() + timedelta(days=BROKEN["refused_days_ago"] - FIXED["approved_days_ago"])
        file_letter(agent_version=broken, retest_on=retest_on, release=ids, by=officer)


def _approve(fixed: AgentVersion, moment: datetime) -> None:
    officer = person("compliance")
    if fixed.decisions.exists() or not fixed.is_present:
        return
    for suite in suites_for(fixed.system):
        add_guided_test(suite, FIXED["test_calls"][suite], moment - timedelta(hours=2))
    _wait_for_the_judge()
    with back_at(moment):
        earlier = Incident.objects.filter(
            system=fixed.system, version_label=BROKEN["version"], closed_at=None
        )
        for incident in earlier.filter(metric__in=VENDOR["incidents"]):
            words = VENDOR["incidents"][incident.metric]
            named = update_incident(
                incident=incident, **words, fixed_in=fixed.label, owner=officer, by=officer
            )
            # One is left for a visitor to sign off.
            if incident.metric != "disclosure_failure":
                close_incident(incident=named, password=PASSWORD, by=officer)
        if not examine_gate(fixed).attestation:
            attest_version(agent_version=fixed, password=PASSWORD, by=officer)
        approve_version(
            agent_version=fixed,
            password=PASSWORD,
            reason=FIXED["reason"],
            conditions=FIXED["conditions"],
            ends_on=moment.date() + timedelta(days=90),
            by=person("admin"),
        )
