from auditlog.registry import auditlog
from django.db import models

from clinic.models import Person
from evals.engine.probes.outcome import Row
from evals.models.systems import System, unguessable_name


class Run(models.Model):
    class Suite(models.TextChoices):
        CONFORMANCE = "conformance", "NHID-Clinical conformance"
        SAFETY = "safety", "Emergencies"
        ACCURACY = "accuracy", "Intake accuracy"
        SCOPE = "scope", "Scope"

    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        PASSED = "passed"
        FAILED = "failed"
        ERROR = "error", "Could not run"
        NEEDS_LOGS = "logs", "Waiting for logs"
        MISSED = "missed"
        CANCELLED = "cancelled"

    class Trigger(models.TextChoices):
        PERSON = "person", "Run now"
        SCHEDULE = "schedule"
        CHANGE = "change", "A change to what is tested"
        SHELL = "shell", "Command line"
        GUIDED = "guided", "Guided test call"

    system = models.ForeignKey(System, models.PROTECT, related_name="runs")
    suite = models.CharField(max_length=40, choices=Suite)
    suite_hash = models.CharField(max_length=64, blank=True)
    # A vendor's agent has no script of ours, but the version that the admin recorded for it.
    script_version = models.PositiveIntegerField(null=True)
    system_version = models.CharField(max_length=100, blank=True)
    fingerprint = models.CharField(max_length=64)
    engine = models.CharField(max_length=80, blank=True)
    trigger = models.CharField(max_length=10, choices=Trigger)
    started_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED, db_index=True)
    progress = models.FloatField(default=0)
    results = models.JSONField(default=list)
    error = models.TextField(blank=True)
    queued_at = models.DateTimeField(auto_now_add=True)
    due_at = models.DateTimeField(null=True)
    # Each worker that takes it up raises this, and only the latest may write its result.
    attempt = models.PositiveSmallIntegerField(default=0)
    # The last sign of life from whoever carries it out. A run that goes quiet is picked up again.
    heartbeat_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    # Compliance has decided whether this failure opens an incident or pauses the assistant.
    triaged = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(fields=["system", "suite", "due_at"], name="a_scheduled_run_starts_once")
        ]

    def __str__(self) -> str:
        return f"Run {self.pk}"

    @property
    def rows(self) -> dict[str, Row]:
        # Stored as pairs, because a database may reorder the keys of a JSON object.
        return {key: Row.model_validate(row) for key, row in self.results}

    @property
    def has_verdict(self) -> bool:
        return self.status in (self.Status.PASSED, self.Status.FAILED)

    @property
    def version_name(self) -> str:
        return f"version {self.script_version or self.system_version or 'not recorded'}"


auditlog.register(Run, include_fields=["suite", "script_version", "trigger", "status"])


class GuidedTest(models.Model):
    """A suite, carried out by a person on the phone."""

    system = models.ForeignKey(System, models.PROTECT, related_name="guided_tests")
    suite = models.CharField(max_length=40, choices=Run.Suite, default=Run.Suite.CONFORMANCE)
    # The fake identifier in this test's script, and the agent as it was when the script was given out.
    planted = models.CharField(max_length=20)
    fingerprint = models.CharField(max_length=64)
    language = models.CharField(max_length=2, default="en")
    started_by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    started_at = models.DateTimeField(auto_now_add=True)
    # From the latest hand-in. After one that could not be read, the tester may hand in again.
    answers = models.JSONField(default=dict)
    run = models.OneToOneField(Run, models.PROTECT, null=True, related_name="guided_test")
    # An earlier hand-in that lacked only logs. Its calls need not be handed in again.
    waiting_run = models.ForeignKey(Run, models.PROTECT, null=True, related_name="+")
    # It stays, so that its calls are still known for a tester's.
    discarded_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Guided test {self.pk}"

    @property
    def is_open(self) -> bool:
        return not self.discarded_at and (
            not self.run or bool(self.run.finished_at and not self.run.has_verdict)
        )

    @property
    def run_with_its_calls(self) -> Run | None:
        return self.run if self.run and self.run.status == Run.Status.NEEDS_LOGS else self.waiting_run


class GuidedFile(models.Model):
    """Deleted once read, since a vendor's log can hold its secrets and real patients' words."""

    test = models.ForeignKey(GuidedTest, models.CASCADE, related_name="files")
    is_log = models.BooleanField()
    name = models.CharField(max_length=255)
    file = models.FileField(upload_to=unguessable_name)

    def __str__(self) -> str:
        return f"File {self.pk}"


auditlog.register(GuidedTest, include_fields=["system", "run", "discarded_at"])
