from auditlog.registry import auditlog
from django.db import models

from clinic.auth.releases import shown_to
from clinic.models import Person
from clinic.queries import clinic_today
from compliance.models.reviews import Review
from evals.models import ClinicCase, Run, StoredCall, System
from evals.models.systems import version_key
from intake.models import Visit


class Incident(models.Model):
    system = models.ForeignKey(System, models.PROTECT, related_name="+", verbose_name="agent")
    # What the site opened it for, so that one lasting problem is one incident. Empty if a person did.
    key = models.CharField(max_length=80, blank=True)
    title = models.CharField("what happened", max_length=200)
    detail = models.TextField(blank=True, max_length=4000)
    serious = models.BooleanField(
        "serious: it blocks this agent's launches, except that of its fix", default=True
    )
    # What was in use when it happened.
    version_label = models.CharField(max_length=200, blank=True)
    fingerprint = models.CharField(max_length=64, blank=True)
    metric = models.CharField(max_length=40, blank=True)
    run = models.ForeignKey(Run, models.PROTECT, null=True, related_name="+")
    call = models.ForeignKey(StoredCall, models.SET_NULL, null=True, related_name="incidents")
    visit = models.ForeignKey(Visit, models.PROTECT, null=True, related_name="+")
    review = models.ForeignKey(Review, models.PROTECT, null=True, related_name="incidents")
    owner = models.ForeignKey(Person, models.PROTECT, null=True, blank=True, related_name="+")
    opened_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    opened_at = models.DateTimeField(auto_now_add=True)
    # Those from 52b445a have none until someone gives one.
    due_on = models.DateField(null=True)

    cause = models.TextField(blank=True, max_length=4000)
    fix = models.TextField(blank=True, max_length=4000)
    fixed_in = models.CharField("version that fixes it", max_length=200, blank=True)
    cases = models.ManyToManyField(ClinicCase, related_name="+")
    closed_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    closed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["system", "key"],
                condition=models.Q(closed_at=None) & ~models.Q(key=""),
                name="one_open_incident_a_problem",
            ),
            models.CheckConstraint(
                condition=models.Q(closed_by=None, closed_at=None)
                | models.Q(closed_by__isnull=False, closed_at__isnull=False)
                & ~models.Q(cause="")
                & ~models.Q(fix=""),
                name="a_closed_incident_has_a_cause_a_fix_and_a_signer",
            ),
        ]

    def __str__(self) -> str:
        return f"Incident {self.pk}"

    @property
    def owner_name(self) -> str:
        return str(self.owner or "Compliance")

    @property
    def is_overdue(self) -> bool:
        return bool(not self.closed_at and self.due_on and self.due_on < clinic_today())

    @property
    def typed(self) -> dict[str, str]:
        """What a person wrote. The monitor's own words, and a review's checklist, hold no patient."""
        opening = () if self.key else ("detail",) if self.review_id else ("title", "detail")
        fields = (*opening, "cause", "fix")
        return {field: getattr(self, field) for field in fields}

    def is_fixed_in(self, label: str) -> bool:
        return bool(self.fixed_in) and version_key(self.fixed_in) == version_key(label)

    def words_for(self, reader: Person | None = None) -> dict[str, str]:
        typed = {field: shown_to(text, reader) for field, text in self.typed.items()}
        return {"title": self.title, "detail": self.detail} | typed


class Comment(models.Model):
    incident = models.ForeignKey(Incident, models.PROTECT, related_name="comments")
    # None for the monitor, whose words hold no patient.
    author = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    text = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Comment {self.pk}"

    def text_for(self, reader: Person | None = None) -> str:
        return shown_to(self.text, reader) if self.author_id else self.text


auditlog.register(Incident, include_fields=["system", "serious", "owner", "due_on", "fixed_in", "closed_by"])
auditlog.register(Comment, include_fields=["incident"])
