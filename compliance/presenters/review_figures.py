"""The figures that a review is about. They are kept with it, so that it shows what its reviewer saw."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import TypedDict

from django.urls import reverse
from django.utils import timezone

from clinic.models import ApiToken, Person, Tablet
from clinic.queries import clinic_today
from compliance.gate.agent_versions import in_use
from compliance.gate.criteria import drills_are_recent
from compliance.gate.standing import standing_of
from compliance.models import Incident, Review
from compliance.models.reviews import DAYS
from compliance.monitoring.rates import Window, breaches_among, tallies
from compliance.monitoring.responses import responses
from compliance.queries import (
    active_holds,
    completed_reviews,
    open_incidents,
    policy,
    unread_in_sample,
    vendor_record,
)
from evals.models import StoredCall, System
from evals.queries import latest_run
from intake.models import Escalation
from intake.queries import live_version
from language.files import read_data

FAILING = (StoredCall.Attention.EMERGENCY, StoredCall.Attention.SAFETY, StoredCall.Attention.FAILURE)


class Figure(TypedDict):
    label: str
    value: str
    link: str
    # A state of components/state.html, or empty.
    state: str


def figures_of(review: Review) -> list[Figure]:
    sources = {
        "thresholds": _thresholds,
        "drill": _drills,
        "red_flags": _red_flags,
        "access": _access,
        "renewal": _renewal,
    }
    source = sources.get(review.cadence.key)
    return list(source(Window(reviewed_since(review), timezone.now(), open_ended=True))) if source else []


def reviewed_since(review: Review) -> datetime:
    """The last review, or one period ago if that is earlier."""
    cadence = review.cadence
    usual = timezone.now() - timedelta(days=cadence.every * DAYS[cadence.unit])
    previous = completed_reviews().filter(cadence=cadence).first()
    return min(usual, previous.completed_at) if previous and previous.completed_at else usual


def shortfall_of(review: Review) -> tuple[str, str] | None:
    """The item that the site can see is not true, and why."""
    key = review.cadence.key
    why = ""
    if key == "sample" and (unread := unread_in_sample(review).count()):
        why = f"Sampled conversations that still need your review: {unread}."
    elif key == "thresholds" and (waiting := StoredCall.objects.filter(attention__in=FAILING).count()):
        why = f"Failing calls that still wait for review: {waiting:,}."
    elif key == "drill" and (drills := drills_are_recent()).state != "met":
        why = drills.evidence
    return (read_data("compliance/data/cadences.yaml")[key]["observed"], why) if why else None


def _figure(label: str, value: object, link: str = "", state: str = "") -> Figure:
    return {"label": label, "value": str(value), "link": link, "state": state}


def _thresholds(window: Window) -> Iterator[Figure]:
    for system in System.objects.all():
        versions = tallies(system, window)
        if not versions and not system.retired_at:
            yield _figure(system.name, f"No calls in {window.days} days", state="no_data")
        for label, own in versions.items():
            name = f"{system}, version {label or 'not named'}"
            calls = reverse("system", args=[system.slug], query={"version": label})
            if not breaches_among(own):
                yield _figure(f"{name}: all four rates", f"Over {own[0].calls:,} calls", calls, "met")
            for rate in own if breaches_among(own) else ():
                value = f"{rate.count:,} of {rate.calls:,} calls"
                yield _figure(
                    f"{name}: {rate.metric.name}", value, f"{calls}&metric={rate.metric.key}", rate.state
                )
    waiting = StoredCall.objects.filter(attention__in=FAILING).count()
    yield _figure("Failing calls that wait for review", f"{waiting:,}", reverse("review_queue"))
    breaches = open_incidents().exclude(metric="")
    value = f"{breaches.count()}, of which {breaches.filter(owner=None).count()} have no named owner"
    yield _figure("Open incidents about a breach", value, reverse("incidents"))


def _drills(window: Window) -> Iterator[Figure]:
    drills = drills_are_recent()
    yield _figure("Latest drills", drills.evidence, drills.link, drills.state)
    yield from _emergencies(window)


def _emergencies(window: Window) -> Iterator[Figure]:
    real = responses(window, Escalation.Kind.EMERGENCY)
    yield _figure(f"Real emergencies in {window.days} days", real)
    if real.count:
        yield _figure("Of those, no help was needed", real.not_needed)


def _red_flags(window: Window) -> Iterator[Figure]:
    if live := live_version():
        link = reverse("approve_red_flags", args=[live.number])
        yield _figure("The clinic's own trigger phrases", len(live.script.triggers), link)
    yield from _emergencies(window)
    if run := latest_run(suite="safety", script_version=live.number if live else None):
        misses = sum(len(row.findings) for row in run.rows.values())
        yield _figure(
            "Misses in the latest emergency suite", misses, reverse("run", args=[run.pk]), run.status
        )


def _access(window: Window) -> Iterator[Figure]:
    for person in Person.objects.filter(is_active=True):
        seen = f"last signed in on {person.last_login:%b %-d, %Y}" if person.last_login else "never signed in"
        tokens = ApiToken.objects.filter(person=person).count()
        yield _figure(person.name, f"{person.role_names}; {seen}; API tokens: {tokens}")
    paired = Tablet.objects.exclude(token_digest="").select_related("location")
    yield _figure("Paired tablets", ", ".join(f"{one.name} ({one.location})" for one in paired) or "None")


def _renewal(window: Window) -> Iterator[Figure]:
    for agent_version in filter(None, map(in_use, System.objects.filter(retired_at=None))):
        system = agent_version.system
        problem = "" if system.is_ours else vendor_record(system).agreement_problem(clinic_today())
        link = reverse("gate", args=[agent_version.lasting_key])
        yield _figure(str(agent_version), f"{standing_of(agent_version)}. {problem}".strip(), link)
    opened = Incident.objects.filter(opened_at__gte=window.start)
    value = f"{opened.count()}, of which {opened.filter(closed_at=None).count()} are open"
    yield _figure(f"Incidents in {window.days} days", value, reverse("incidents"))
    yield _figure("Retention", f"{policy().text_days} days, with {active_holds().count()} on hold")
