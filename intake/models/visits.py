from datetime import date, datetime, timedelta
from functools import cached_property
from uuid import uuid4

from auditlog.registry import auditlog
from django.db import models

from clinic.models import Clinic, Location, Person, Tablet
from intake.dialogue.languages import LONGEST_CODE, language_name
from intake.dialogue.script import Script, default_script
from intake.models.schedule import Appointment
from intake.models.scripts import ScriptVersion

SEARCHED_LENGTH = 200
MOMENT = timedelta(milliseconds=1)
OUT_OF_ORDER = (
    models.Q(first_request_at__lte=models.F("disclosed_at"))
    | models.Q(first_response_at__lte=models.F("disclosed_at"))
    | models.Q(disclosed_at=None) & ~models.Q(first_request_at=None, first_response_at=None)
)


class Visit(models.Model):
    class Source(models.TextChoices):
        TABLET = "tablet"
        STAFF = "staff", "Entered by staff"
        # A test run or an admin's preview: it rings no desk and counts in no figure.
        PROBE = "probe"
        # It rings like a real alert, but has no patient and counts in no figure.
        DRILL = "drill"

    id = models.UUIDField(primary_key=True, default=uuid4)
    source = models.CharField(max_length=8, choices=Source)
    # Unindexed: a clinic has few locations, and SQLite would prefer this index to the selective ones.
    location = models.ForeignKey(Location, models.PROTECT, db_index=False)
    tablet = models.ForeignKey(Tablet, models.PROTECT, null=True)
    # None when nothing was being served, so the patient was sent to the desk in the built-in wording.
    version = models.ForeignKey(ScriptVersion, models.PROTECT, null=True)
    simulates_staffed = models.BooleanField(default=False)
    language = models.CharField(max_length=LONGEST_CODE, default="en")
    # One that the patient typed in, or wants an interpreter for.
    other_language = models.CharField(max_length=LONGEST_CODE, blank=True)
    patient_name = models.TextField(blank=True)
    # The name in lower case and without accents.
    search_name = models.CharField(max_length=SEARCHED_LENGTH, blank=True)
    date_of_birth = models.DateField(null=True, db_index=True)
    appointment = models.ForeignKey(Appointment, models.SET_NULL, null=True, related_name="visits")
    # Whoever picked the appointment, or said that there is none. Nothing matches it again after that.
    matched_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+", db_index=False)
    entered_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    text_removed_at = models.DateTimeField(null=True)
    # Staff have entered the answers as they now stand, so a later correction undoes it.
    in_chart = models.BooleanField(default=False)

    state = models.JSONField(default=dict)
    prompt = models.JSONField(default=dict)
    turns = models.PositiveIntegerField(default=0)
    # Set for as long as the visit is on a tablet's screen, which can be a while after it has ended.
    on_screen_until = models.DateTimeField(null=True, db_index=True)
    resume_digest = models.CharField(max_length=64, blank=True)
    safety_answer_due = models.DateTimeField(null=True, db_index=True)
    awaits_judging = models.BooleanField(default=False, db_index=True)

    # While a person has the chat, the assistant speaks only for the emergency screen.
    taken_over_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    # Put off by each staff message, so that a patient is never left writing to nobody.
    takeover_until = models.DateTimeField(null=True, db_index=True)
    hands_back_on_reply = models.BooleanField(default=False)

    started_at = models.DateTimeField()
    last_turn_at = models.DateTimeField(null=True)
    disclosed_at = models.DateTimeField(null=True)
    first_request_at = models.DateTimeField(null=True)
    first_response_at = models.DateTimeField(null=True)
    escalated = models.BooleanField(default=False)
    ended_at = models.DateTimeField(null=True, db_index=True)
    end_reason = models.CharField(max_length=40, blank=True)

    class Meta:
        ordering = ["-started_at"]
        # Rows are wide, so the first two hold all that a list needs to count, filter and order them.
        indexes = [
            models.Index(fields=["started_at", "location", "source", "search_name"], name="visits_listed"),
            models.Index(
                fields=["ended_at", "location", "source", "search_name", "in_chart"],
                condition=models.Q(in_chart=False),
                name="visits_not_in_chart",
            ),
            # It should always be empty, and is read every few seconds.
            models.Index(fields=["source"], condition=OUT_OF_ORDER, name="visits_out_of_order"),
            models.Index(
                fields=["tablet"], condition=models.Q(on_screen_until__isnull=False), name="visits_on_screen"
            ),
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(ended_at=None, end_reason="")
                | models.Q(ended_at__isnull=False) & ~models.Q(end_reason=""),
                name="a_visit_ends_with_a_reason",
            )
        ]

    def __str__(self) -> str:
        return f"Visit {self.id}"

    @cached_property
    def clinic(self) -> Clinic:
        return Clinic.objects.get()

    @property
    def script(self) -> Script:
        return self.version.script if self.version else default_script()

    @property
    def language_name(self) -> str:
        """For staff. It is empty for English."""
        code = self.other_language or self.language
        return "" if code == "en" else language_name(code)

    def stamp(self, now: datetime) -> datetime:
        """The time to record for what happens next. If the clock was set back, it is just after the last."""
        last = self.last_turn_at or self.started_at
        self.last_turn_at = now if now >= last else last + MOMENT
        return self.last_turn_at

    def age_in_days(self, today: date) -> int | None:
        return (today - self.date_of_birth).days if self.date_of_birth else None

    @property
    def status(self) -> str:
        return self.end_reason.replace("_", " ").capitalize() or "Checking in"

    @property
    def tier1(self) -> dict[str, str | None]:
        return {
            "CALL_START_TIMESTAMP": _instant(self.started_at),
            "IDENTITY_DISCLOSED_TIMESTAMP": _instant(self.disclosed_at),
            "FIRST_DATA_REQUEST_TIMESTAMP": _instant(self.first_request_at),
            "FIRST_DATA_RESPONSE_TIMESTAMP": _instant(self.first_response_at),
            "ESCALATION_TRIGGER": "Y" if self.escalated else "N",
            "CALL_TERMINATION_REASON": self.end_reason or None,
        }


class Message(models.Model):
    class Speaker(models.TextChoices):
        AGENT = "agent", "Assistant"
        PERSON = "person", "Patient"
        STAFF = "staff"

    visit = models.ForeignKey(Visit, models.CASCADE, related_name="messages")
    turn = models.PositiveIntegerField()
    at = models.DateTimeField()
    speaker = models.CharField(max_length=6, choices=Speaker)
    author = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    text = models.TextField()
    # What the tablet may show of a patient's message: never the words behind a silent alert.
    shown_text = models.TextField(blank=True)
    client_id = models.UUIDField(null=True)
    # What the tablet took the patient to be doing: "asks_human", "asks_identity" or nothing.
    intent = models.CharField(max_length=16, blank=True)
    reference = models.CharField(max_length=16, blank=True)
    emergency = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["visit", "client_id"], name="an_answer_counts_once")]

    def __str__(self) -> str:
        return f"Message {self.pk}"


def _instant(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="microseconds") if moment else None


# The audit log copies values in clear, so no field that holds a patient's words is listed.
auditlog.register(
    Visit, include_fields=["source", "tablet", "version", "end_reason", "taken_over_by", "matched_by"]
)
