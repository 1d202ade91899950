from auditlog.registry import auditlog
from django.db import models

from clinic.models import Person
from intake.dialogue.state import Item
from intake.models.visits import Visit


class Answer(models.Model):
    """The one home of an answer. intake.dialogue.state.Answer describes its content."""

    class Status(models.TextChoices):
        GIVEN = "given"
        NONE = "none"
        NOT_SURE = "not_sure", "Not sure"
        SKIPPED = "skipped"
        NOT_UNDERSTOOD = "not_understood", "Not understood"
        # It came to apply through a correction, after the patient had finished.
        NOT_ASKED = "not_asked", "Not asked"

    visit = models.ForeignKey(Visit, models.CASCADE, related_name="answers")
    question = models.CharField(max_length=60)
    role = models.CharField(max_length=30, blank=True)
    label = models.TextField()
    status = models.CharField(max_length=16, choices=Status)
    items = models.JSONField(default=list)
    words = models.TextField(blank=True)
    private_words = models.TextField(blank=True)
    doubt = models.CharField(max_length=40, blank=True)
    # The nurse who let the private words go into exports.
    released_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+", db_index=False)
    # Counts the changes, so that the audit log has each one without its words.
    revision = models.PositiveIntegerField(default=1)
    # None while the value is the one that the patient gave.
    corrected_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    corrected_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["visit", "question"], name="one_answer_a_question")]

    def __str__(self) -> str:
        return f"Answer to {self.question}"

    @property
    def value(self) -> str:
        return "; ".join(item["text"] for item in self.items)

    @property
    def rows(self) -> list[Item]:
        """What was named. The words that may stand beside "none" name nothing."""
        return self.items if self.status == self.Status.GIVEN else []

    @property
    def choice(self) -> str:
        return ", ".join(item["code"] for item in self.items if "code" in item)

    @property
    def shown(self) -> str:
        if self.status == self.Status.NONE and self.items:
            return f"None ({self.value})"
        return self.value or ("" if self.status == self.Status.GIVEN else self.get_status_display())

    @property
    def withheld(self) -> bool:
        return bool(self.private_words) and not self.released_by_id

    @property
    def released_words(self) -> str:
        return self.private_words if self.released_by_id else ""

    @property
    def note(self) -> str:
        """What an export has in place of private words."""
        return "Some words are withheld. Ask a nurse." if self.withheld else self.released_words

    @property
    def exported(self) -> str:
        return f"{self.shown} [{self.note}]".strip() if self.note else self.shown


class Correction(models.Model):
    """A staff member's change to an answer, with what is needed to undo it."""

    visit = models.ForeignKey(Visit, models.CASCADE, related_name="corrections")
    question = models.CharField(max_length=60)
    made_by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    made_at = models.DateTimeField()
    # For each answer that it touched, by key: its fields beforehand, and its digest afterwards. Either is
    # None where there was no answer.
    before = models.JSONField(default=dict)
    after = models.JSONField(default=dict)
    # The fields of the consent record beforehand.
    consent = models.JSONField(null=True)
    undone_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    undone_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Correction of {self.question}"


# The audit log copies values in clear, so no field that holds a patient's words is listed.
auditlog.register(
    Answer,
    include_fields=["visit", "question", "status", "revision", "corrected_by", "corrected_at", "released_by"],
)


auditlog.register(Correction, include_fields=["visit", "question", "made_by", "undone_by"])


class Consent(models.Model):
    """Who answered the privacy notice and consent, and the words that they answered."""

    visit = models.OneToOneField(Visit, models.CASCADE, related_name="consent")
    agreed = models.BooleanField()
    signer = models.TextField(blank=True)
    # Whom it is about. It is copied here when retention takes the name off the visit.
    patient_name = models.TextField(blank=True)
    # "self", "parent" or "carer", or empty if that was not given.
    signer_is = models.CharField(max_length=60, blank=True)
    # None for the built-in script, which staff use until one is launched.
    script_version = models.PositiveIntegerField(null=True)
    wording = models.TextField()
    signed_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Consent {self.pk}"


auditlog.register(Consent, include_fields=["visit", "agreed", "script_version"])
