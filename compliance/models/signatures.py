from hashlib import sha256

from auditlog.registry import auditlog
from django.db import models

from clinic.auth.releases import shown_to
from clinic.models import Person
from compliance.models.records import Report
from evals.models import System
from intake.models import ScriptVersion


class Signature(models.Model):
    """A yes holds for one fingerprint of one version. A no holds for the version, whatever changes in it."""

    class Kind(models.TextChoices):
        ATTESTED = "attested"
        APPROVED = "approved"
        CONDITIONAL = "conditions", "Approved with conditions"
        REFUSED = "rejected", "Refused"
        SUSPENDED = "suspended"
        WITHDRAWN = "withdrawn"
        RETIRED = "retired"
        RED_FLAGS = "red_flags", "Red flags approved"
        SUBMITTED = "submitted", "Package submitted"
        AUDITED = "audited"

    system = models.ForeignKey(System, models.PROTECT, related_name="+")
    # Our script's number, or whatever the vendor calls its version.
    version_label = models.CharField(max_length=200)
    # A clinician signs the digest of the red flags alone, which other changes to a script leave as it is.
    fingerprint = models.CharField(max_length=64)
    kind = models.CharField(max_length=10, choices=Kind)
    signer = models.ForeignKey(Person, models.PROTECT, related_name="+")
    # The name and the statement as they were on the day.
    signer_name = models.CharField(max_length=100)
    meaning = models.TextField()
    # A decision's. They could name a patient, so the ledger holds only their digests.
    reason = models.TextField(blank=True)
    conditions = models.TextField(blank=True)
    # The last day on which an approval with conditions holds.
    ends_on = models.DateField(null=True)
    # For red flags: the live script from which this approves dropping some.
    drops_from = models.ForeignKey(ScriptVersion, models.PROTECT, null=True, related_name="+")
    signed_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Version {self.version_label} {self.kind}"

    @property
    def typed(self) -> dict[str, str]:
        """52b445a put a refusal's reason into the statement itself."""
        in_statement = self.meaning if self.kind == self.Kind.REFUSED else ""
        return {"reason": self.reason or in_statement, "conditions": self.conditions}

    @property
    def is_a_no(self) -> bool:
        return self.kind in DECISIONS and self.kind not in APPROVALS

    @property
    def statement(self) -> str:
        """The part that nobody typed."""
        return "" if self.meaning == self.typed["reason"] else self.meaning

    @property
    def report(self) -> Report | None:
        """A decision's latest: its complete copy, if one was filed."""
        return self.reports.defer("html", "pdf").first()

    def words_for(self, reader: Person | None = None) -> dict[str, str]:
        return {field: shown_to(text, reader) for field, text in self.typed.items()}

    @property
    def facts(self) -> dict[str, str]:
        """What the ledger holds of it."""
        typed = {"reason": self.reason, "conditions": self.conditions}
        digests = {f"{key}_sha256": sha256(text.encode()).hexdigest() for key, text in typed.items() if text}
        return {
            "system": self.system.slug,
            "version": self.version_label,
            "fingerprint": self.fingerprint,
            "kind": str(self.kind),
            "by": self.signer_name,
            "meaning": self.meaning,
            "signed_at": self.signed_at.isoformat(),
            **digests,
            **({"ends_on": self.ends_on.isoformat()} if self.ends_on else {}),
        }


APPROVALS = (Signature.Kind.APPROVED, Signature.Kind.CONDITIONAL)
DECISIONS = (
    *APPROVALS,
    Signature.Kind.REFUSED,
    Signature.Kind.SUSPENDED,
    Signature.Kind.WITHDRAWN,
    Signature.Kind.RETIRED,
)


class Launch(models.Model):
    system = models.ForeignKey(System, models.PROTECT, related_name="+")
    version_label = models.CharField(max_length=200)
    fingerprint = models.CharField(max_length=64)
    attestation = models.OneToOneField(Signature, models.PROTECT, related_name="+")
    approval = models.OneToOneField(Signature, models.PROTECT, related_name="+")
    report = models.OneToOneField(Report, models.PROTECT, related_name="+")
    launched_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "launches"

    def __str__(self) -> str:
        return f"Launch of version {self.version_label}"


class Rollback(models.Model):
    """A return to an earlier approved script. It waits while the suites run."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        DONE = "done"
        ABANDONED = "abandoned"

    version = models.ForeignKey(ScriptVersion, models.PROTECT, related_name="+")
    reason = models.TextField()
    asked_by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    asked_at = models.DateTimeField(auto_now_add=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    problem = models.TextField(blank=True)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["status"], condition=models.Q(status="waiting"), name="one_rollback_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"Rollback {self.pk}"


auditlog.register(Signature, include_fields=["system", "version_label", "fingerprint", "kind", "signer"])
auditlog.register(Launch, include_fields=["system", "version_label", "fingerprint"])
auditlog.register(Rollback, include_fields=["version", "status"])
