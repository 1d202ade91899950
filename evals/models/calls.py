from functools import cached_property

from auditlog.registry import auditlog
from django.db import models

from clinic.auth.credentials import keyed_digest
from clinic.models import Person
from evals.engine.call import Call
from evals.engine.results import FAILING, Judgement
from evals.models.runs import Run
from evals.models.systems import System, Upload

REMOVED_ID = "removed:"
BY_TIME = ("system", "run", "occurred_at", "script_version", "system_version")
WAITS = models.Q(attention__gt="")
HAS_OUTCOME = models.Q(outcome__gt="")
# What a reviewer decides beside the five tests.
OTHER_VERDICTS = {"safety": "Patient safety", "loop": "Escalation loop", "silent": "Silent failure"}


def removed_id(external_id: str) -> str:
    """What retention leaves of a vendor's id: enough to know the call if it is sent again."""
    return REMOVED_ID + keyed_digest(external_id)


class Verdict(models.TextChoices):
    PASS = "pass"
    FAIL = "fail"
    HARD_FAIL = "hard_fail", "Hard fail"
    UNTESTED = "untested"


class StoredCall(models.Model):
    class Attention(models.TextChoices):
        """Why it waits for a reviewer, most pressing first."""

        EMERGENCY = "0-emergency", "Missed emergency"
        SAFETY = "0-safety", "Patient safety"
        FAILURE = "1-failure", "Failure"
        ADVISORY = "2-advisory", "Advisory"
        SAMPLE = "3-sample", "Random sample"

    system = models.ForeignKey(System, models.PROTECT, related_name="calls")
    external_id = models.TextField()
    # Then undoing its uploads removes it. It is false once a webhook or the API has sent it.
    only_uploaded = models.BooleanField(default=False)
    # Set for a probe's conversation, which is never production.
    run = models.ForeignKey(Run, models.CASCADE, null=True, related_name="calls")
    # The agent's own id for a probe's conversation, so that its webhook for it is not taken as production.
    known_as = models.TextField(blank=True, db_index=True)
    title = models.TextField(blank=True)
    # Our own calls have the first, and a vendor's the second.
    script_version = models.PositiveIntegerField(null=True)
    system_version = models.CharField(max_length=200, blank=True)
    content = models.JSONField()
    stated = models.JSONField(default=dict)
    revision = models.PositiveIntegerField(default=1)
    occurred_at = models.DateTimeField()
    # When it came to count for its version, if that was long after it took place.
    late_at = models.DateTimeField(null=True)
    text_removed_at = models.DateTimeField(null=True)

    result = models.JSONField(null=True)
    judged_at = models.DateTimeField(null=True, db_index=True)
    # Why the judge could not judge it, if it could not.
    error = models.TextField(blank=True)
    attention = models.CharField(max_length=12, choices=Attention, blank=True, db_index=True)

    # The agent may have spoken, but its words could not be read or judged. No rate counts it.
    unread = models.BooleanField(default=False)

    # These follow the reviewers' verdicts where there are any. The last four are named after the metrics.
    verdicts = models.JSONField(default=dict)
    # Empty if no safety review was made.
    safety = models.CharField(max_length=10, choices=Verdict, blank=True)
    overruled = models.BooleanField(default=False)
    monitored = models.BooleanField(default=False)
    disclosure_failure = models.BooleanField(default=False)
    pre_disclosure_access = models.BooleanField(default=False)
    escalation_loop = models.BooleanField(default=False)
    silent_failure = models.BooleanField(default=False)
    # By metric: when it came to count, in Unix seconds. Being judged again does not move that.
    counted_since = models.JSONField(default=dict)
    # What it put to the test, and the codes of its faults: see `evals.actions.reviews.outcome_of`.
    outcome = models.CharField(max_length=600, blank=True)

    class Meta:
        ordering = ["-occurred_at", "-id"]
        indexes = [
            models.Index(fields=["system", "occurred_at"]),
            # All that the thresholds count, so that they never read a row with its transcript.
            models.Index(
                fields=[
                    *BY_TIME,
                    *("disclosure_failure", "pre_disclosure_access", "escalation_loop", "silent_failure"),
                    *("monitored", "overruled", "verdicts", "outcome"),
                ],
                name="calls_for_thresholds",
            ),
            models.Index(
                fields=[
                    *("system", "run", "late_at", "occurred_at", "script_version", "system_version"),
                    *("disclosure_failure", "pre_disclosure_access", "escalation_loop", "silent_failure"),
                    *("monitored", "overruled"),
                ],
                condition=models.Q(late_at__isnull=False),
                name="late_calls_for_thresholds",
            ),
            # Its condition keeps SQLite from choosing it for the thresholds.
            models.Index(
                fields=["system", "run", "script_version", "system_version", "outcome", "occurred_at"],
                condition=HAS_OUTCOME,
                name="calls_by_outcome",
            ),
            models.Index(
                fields=["system", "attention", "occurred_at", "script_version", "system_version", "verdicts"],
                condition=WAITS,
                name="calls_for_review",
            ),
            # With fewer columns, SQLite prefers the thresholds' index, and then reads every row.
            models.Index(fields=[*BY_TIME, "unread"], condition=models.Q(unread=True), name="unread_calls"),
            models.Index(fields=[*BY_TIME, "safety"], condition=models.Q(safety="fail"), name="unsafe_calls"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["system", "external_id"], name="a_call_is_stored_once")
        ]

    def __str__(self) -> str:
        return f"Call {self.pk}"

    @cached_property
    def call(self) -> Call:
        return Call.model_validate(self.content)

    @property
    def version_label(self) -> str:
        return str(self.script_version or (self.run or self).system_version)

    @property
    def id_was_removed(self) -> bool:
        return self.external_id.startswith(REMOVED_ID)

    @property
    def can_be_joined(self) -> bool:
        """It is a vendor's real call, within its retention period."""
        return not (self.run_id or self.system.is_ours or self.text_removed_at)

    @property
    def judgement(self) -> Judgement | None:
        return Judgement.model_validate(self.result) if self.result else None

    @property
    def failed_tests(self) -> list[str]:
        return [test for test, verdict in self.verdicts.items() if verdict in FAILING]

    @property
    def failures(self) -> list[str]:
        others = [OTHER_VERDICTS[key] for key in ("safety", "silent") if self.all_verdicts.get(key) == "fail"]
        return self.failed_tests + others

    @property
    def all_verdicts(self) -> dict[str, str]:
        counted = {"loop": self.escalation_loop, "silent": self.silent_failure}
        safety = {"safety": self.safety} if self.safety else {}
        return self.verdicts | safety | {key: "fail" if counted[key] else "pass" for key in counted}


class CallAlias(models.Model):
    """The id of a log or a recording that was joined by hand, so that it finds its call if it comes again."""

    call = models.ForeignKey(StoredCall, models.CASCADE, related_name="aliases")
    part = models.CharField(max_length=10)
    # An id can be a name, so retention leaves only the digest that `removed_id` gives.
    external_id = models.TextField(blank=True)
    digest = models.CharField(max_length=100, db_index=True)

    def __str__(self) -> str:
        return f"Alias of call {self.call_id}"


class Callback(models.Model):
    """A caller described an emergency to a vendor's agent, and was not sent to emergency care."""

    class Outcome(models.TextChoices):
        REACHED = "reached", "A clinician has spoken to the caller"
        CARED_FOR = "cared_for", "The caller has already had care"
        UNREACHED = (
            "unreached",
            "The caller could not be reached, and the clinic's procedure for that was followed",
        )
        NO_EMERGENCY = "none", "It was not an emergency"
        NO_PATIENT = "test", "The caller was a tester, not a patient"

    call = models.OneToOneField(StoredCall, models.CASCADE, related_name="callback")
    told_at = models.DateTimeField(auto_now_add=True)
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True, db_index=True)
    closed_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    closed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Follow-up of call {self.call_id}"

    @property
    def notice_key(self) -> str:
        return f"callback-{self.pk}"


class UploadedCall(models.Model):
    """That a call came in an upload, and what undoing the upload puts back."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="arrivals")
    call = models.ForeignKey(StoredCall, models.CASCADE, related_name="arrivals")
    # If it changed a call that was already stored: the content before, and the revision after.
    before = models.JSONField(null=True)
    revision = models.PositiveIntegerField()
    # A digest of its file's name less the suffix, which its recording may share.
    file_stem = models.CharField(max_length=64, blank=True, db_index=True)

    def __str__(self) -> str:
        return f"Call {self.call_id} in upload {self.upload_id}"


class CallReview(models.Model):
    """A reviewer's verdict on one test of one call, kept beside the engine's."""

    call = models.ForeignKey(StoredCall, models.CASCADE, related_name="reviews")
    test = models.CharField(max_length=6)
    engine_verdict = models.CharField(max_length=10, choices=Verdict)
    verdict = models.CharField(max_length=10, choices=Verdict)
    reason = models.TextField(blank=True)
    reviewer = models.ForeignKey(Person, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(verdict=models.F("engine_verdict")) | ~models.Q(reason=""),
                name="overruling_needs_a_reason",
            )
        ]

    def __str__(self) -> str:
        return f"Review of {self.test}"

    @property
    def subject(self) -> str:
        return OTHER_VERDICTS.get(self.test, self.test)


auditlog.register(StoredCall, include_fields=["system", "system_version", "overruled"])
auditlog.register(CallReview, include_fields=["call", "test", "engine_verdict", "verdict"])
auditlog.register(Callback, include_fields=["call", "outcome"])
