"""DBC-01 is a review of audio, so a voice agent passes it only once a named person has listened."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse

from evals.engine.results import FAILING
from evals.models import AudioReview, Recording, Run, StoredCall, System
from evals.queries import calls_of_version


@dataclass(frozen=True)
class AudioVerdict:
    passed: bool
    evidence: str
    link: str
    at: datetime | None = None
    listener: str = ""
    # A fault was heard, as against nobody having listened yet.
    failed: bool = False


def audio_verdict(system: System, label: str, fingerprint: str, run: Run | None) -> AudioVerdict:
    """For one version of a vendor's agent. `run` is its conformance run."""
    calls = calls_of_version(system, label)
    # Hearing a clean call must not hide what was found in another.
    for call in _recorded_calls(calls):
        if _judged(call) in FAILING or call.verdicts.get("DBC-01") in FAILING:
            evidence = f"The recording of {str(call).lower()} fails DBC-01."
            return AudioVerdict(False, evidence, _link(call), failed=True)
    if (review := audio_review(calls)) and review.passed and _judged(review.call) == "pass":
        evidence = f"{review.listener} listened to {str(review.call).lower()}."
        return AudioVerdict(True, evidence, _link(review.call), review.at, review.listener)
    if run and run.started_by and (verdict := _heard_live(run, fingerprint)) != "untested":
        name = run.started_by.name
        when = f"the test calls of {str(run).lower()}"
        evidence = f"{name} listened during {when}." if verdict == "pass" else f"DBC-01 failed in {when}."
        link = reverse("run", args=[run.pk])
        return AudioVerdict(verdict == "pass", evidence, link, run.finished_at, name, verdict != "pass")
    if unheard := next(iter(_recorded_calls(calls)), None):
        return AudioVerdict(
            False, f"Listen to {str(unheard).lower()}, and confirm it on its page.", _link(unheard)
        )
    advice = "Nobody has listened. Play a recording of one of its calls, or make a guided test call."
    return AudioVerdict(False, advice, reverse("system", args=[system.slug]))


def audio_confirmed_by(system: System) -> str:
    """Who heard this version's first 60 seconds, recorded or on the phone, and found nothing wrong."""
    guided = system.runs.filter(trigger=Run.Trigger.GUIDED, fingerprint=system.fingerprint)
    run = guided.filter(status__in=[Run.Status.PASSED, Run.Status.FAILED]).first()
    verdict = audio_verdict(system, system.version, system.fingerprint, run)
    return verdict.listener if verdict.passed else ""


def _recorded_calls(calls: QuerySet[StoredCall]) -> list[StoredCall]:
    recorded = Recording.objects.exclude(status=Recording.Status.FAILED)
    own = recorded.filter(Exists(calls.filter(pk=OuterRef("call"))))
    return list(StoredCall.objects.filter(pk__in=own.values("call")).defer("content"))


def _judged(call: StoredCall) -> str:
    """The judge's own verdict. Dismissing a sound changes it, and overruling it does not."""
    return call.result["tests"]["DBC-01"]["verdict"] if call.result else "untested"


def _heard_live(run: Run, fingerprint: str) -> str:
    """A guided test passes DBC-01 only if its tester said that they listened."""
    row = run.rows.get("DBC-01")
    current = run.fingerprint == fingerprint
    return row.verdict if row and current and run.trigger == Run.Trigger.GUIDED else "untested"


def _link(call: StoredCall) -> str:
    return reverse("call", args=[call.pk])


@dataclass(frozen=True)
class ConfirmedReview:
    listener: str
    at: datetime
    call: StoredCall

    @property
    def passed(self) -> bool:
        return bool(self.call.judged_at) and self.call.verdicts.get("DBC-01") == "pass"


def confirmed_reviews(calls: QuerySet[StoredCall]) -> QuerySet[AudioReview]:
    # From the few reviews to their calls, and not from 100,000 calls to their reviews.
    confirmed = AudioReview.objects.filter(Exists(calls.filter(pk=OuterRef("recording__call"))))
    confirmed = confirmed.exclude(confirmed_at=None)
    return confirmed.select_related("listener", "recording__call").order_by("confirmed_at", "id")


def audio_review(calls: QuerySet[StoredCall]) -> ConfirmedReview | None:
    """The latest of any of these calls. One that failed is not undone by hearing another call."""
    reviews = [
        ConfirmedReview(each.listener.name, each.confirmed_at, each.recording.call)
        for each in confirmed_reviews(calls)
        if each.confirmed_at and each.recording.call
    ]
    failed = [review for review in reviews if review.call.verdicts.get("DBC-01") in FAILING]
    return next(reversed(failed or [review for review in reviews if review.passed] or reviews), None)
