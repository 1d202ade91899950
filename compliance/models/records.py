from auditlog.registry import auditlog
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from clinic.models import Person
from evals.models import System


class Policy(models.Model):
    """The clinic's compliance settings. There is at most one row."""

    npi = models.CharField(
        "the clinic's NPI", max_length=10, blank=True, help_text="Level 2 evidence must name it."
    )
    text_days = models.PositiveIntegerField(
        "days to keep patients' text",
        default=365,
        validators=[MinValueValidator(7), MaxValueValidator(36500)],
        help_text="After this, transcripts, answers and names are removed for good, unless they are on hold.",
    )
    # Visits that ended before this may be removed though they never reached the chart.
    uncharted_until = models.DateTimeField(null=True, editable=False)
    incident_owner = models.ForeignKey(
        Person,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="Owns each incident that opens by itself. "
        "With nobody named, every compliance officer is told.",
    )

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_policy")]
        verbose_name_plural = "policies"

    def __str__(self) -> str:
        return "Compliance settings"


class Report(models.Model):
    """Its HTML is fixed when it is filed. Its PDF is rendered from that once, and those bytes are kept."""

    class Kind(models.TextChoices):
        LAUNCH = "launch"
        AUDIT = "audit"
        MONITORING = "monitoring"
        DECISION = "decision"
        LETTER = "letter"
        PERIOD = "period"

    # None for a period's report on every agent.
    system = models.ForeignKey(System, models.PROTECT, null=True, related_name="+")
    decision = models.ForeignKey("Signature", models.PROTECT, null=True, related_name="reports")
    kind = models.CharField(max_length=10, choices=Kind)
    title = models.CharField(max_length=250)
    filed_at = models.DateTimeField(auto_now_add=True)
    pdf_digest = models.CharField(max_length=64, blank=True)
    html = models.TextField()
    pdf = models.BinaryField(null=True)
    # Filed by 52b445a, with typed or quoted words that only a pattern had masked.
    needs_release = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title

    @property
    def words(self) -> str:
        """What stands for it when it is released. Empty if it needs no release."""
        return f"Report {self.pk}: {self.title}" if self.needs_release else ""


class Checkpoint(models.Model):
    """The ledger's head at one moment, signed. A copy kept elsewhere shows any later rewriting."""

    sequence = models.PositiveBigIntegerField(unique=True)
    document = models.TextField()
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-sequence"]

    def __str__(self) -> str:
        return f"Checkpoint at entry {self.sequence}"


class LedgerCheck(models.Model):
    entries = models.PositiveBigIntegerField()
    problems = models.JSONField(default=list)
    nightly = models.BooleanField(default=False)
    checked_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Ledger check {self.pk}"


class Hold(models.Model):
    """Keeps patients' text past the clinic's period: that of one visit or call, or of a span of days."""

    record = models.CharField(max_length=200, blank=True)
    first_day = models.DateField(null=True, blank=True)
    last_day = models.DateField(null=True, blank=True)
    reason = models.CharField(max_length=300)
    placed_by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    placed_at = models.DateTimeField(auto_now_add=True)
    released_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Hold {self.pk}"


class Bookmark(models.Model):
    """How far an agent's calls have been added to the ledger."""

    name = models.CharField(max_length=40, primary_key=True)
    position = models.PositiveBigIntegerField(default=0)
    moved_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name


auditlog.register(Policy)
auditlog.register(Report, include_fields=["system", "kind", "pdf_digest"])
auditlog.register(Hold, include_fields=["first_day", "last_day", "released_at"])
