from auditlog.registry import auditlog
from django.db import models

from clinic.models import Person
from intake.dialogue.flags import REASONS
from intake.models.answers import Correction
from intake.models.visits import Message, Visit


class Flag(models.Model):
    """An answer that staff should look at. It keeps the value as it was, and as they left it."""

    visit = models.ForeignKey(Visit, models.CASCADE, related_name="flags")
    question = models.CharField(max_length=60)
    label = models.TextField()
    reason = models.CharField(max_length=40)
    detail = models.TextField(blank=True)
    bears_on_safety = models.BooleanField(default=False)
    # The detail is about feeling unsafe, so it stays at the desk.
    private = models.BooleanField(default=False)
    words = models.TextField(blank=True)
    old_value = models.TextField(blank=True)
    new_value = models.TextField(blank=True)
    raised_at = models.DateTimeField(db_index=True)
    asked_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    asked_at = models.DateTimeField(null=True)
    # The question is on the tablet now, so the patient's next message is its reply.
    awaits_reply = models.BooleanField(default=False)
    reply = models.ForeignKey(Message, models.SET_NULL, null=True, related_name="+")
    settled_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    settled_at = models.DateTimeField(null=True, db_index=True)
    # The correction that settled it, if one did.
    correction = models.ForeignKey(Correction, models.SET_NULL, null=True, related_name="flags")

    class Meta:
        ordering = ["-bears_on_safety", "raised_at"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(settled_by=None, settled_at=None)
                | models.Q(settled_by__isnull=False, settled_at__isnull=False),
                name="a_settled_flag_names_who_and_when",
            )
        ]

    def __str__(self) -> str:
        return f"Flag on {self.question}"

    @property
    def reason_text(self) -> str:
        return REASONS[self.reason]

    @property
    def is_for_a_nurse(self) -> bool:
        return self.reason == "worrying_words"

    @property
    def disagrees_with_record(self) -> bool:
        """Then `detail` says what the schedule or an earlier visit has."""
        return self.reason in ("differs_from_schedule", "differs_from_last_visit")


auditlog.register(Flag, include_fields=["visit", "question", "asked_by", "settled_by", "settled_at"])
