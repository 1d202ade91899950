"""Who is told, and when, about an alert that is ringing."""

from typing import NamedTuple

from auditlog.registry import auditlog
from django.db import models

from clinic.models import Location, Person
from intake.models import Escalation

EMAIL = "Email"


class RecipientGroup(NamedTuple):
    # A page's status, or "retrying".
    result: str
    problem: str
    recipients: str


class Contact(models.Model):
    name = models.CharField(max_length=60, unique=True)
    # Encrypted: an Apprise URL, or an email address for the clinic's mail server.
    address = models.TextField()
    service = models.CharField(max_length=60)
    address_saved_at = models.DateTimeField(null=True)
    receives_faults = models.BooleanField(default=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def by_email(self) -> bool:
        return self.service == EMAIL


class Step(models.Model):
    after_seconds = models.PositiveIntegerField()
    # None means all staff at the alert's location.
    contact = models.ForeignKey(Contact, models.PROTECT, null=True, blank=True, related_name="steps")
    # None means every location.
    location = models.ForeignKey(Location, models.CASCADE, null=True, blank=True, related_name="+")
    includes_requests = models.BooleanField(default=False)

    class Meta:
        ordering = ["after_seconds", "id"]

    def __str__(self) -> str:
        return f"{self.audience} at {self.after_seconds} s"

    @property
    def audience(self) -> str:
        return self.contact.name if self.contact else "All staff"


class LadderPlace(models.Model):
    """How far an alert has got. A round is one climb from the bottom to the top."""

    escalation = models.OneToOneField(Escalation, models.CASCADE, primary_key=True, related_name="place")
    round = models.PositiveIntegerField(default=0)
    # None between rounds.
    began_at = models.DateTimeField(null=True)
    # The alert's own, when this was last saved. If that has changed, someone answered and it has come back.
    reminder_due = models.DateTimeField(null=True)
    next_due = models.DateTimeField()

    def __str__(self) -> str:
        return f"Round {self.round} of alert {self.pk}"


class Climb(models.Model):
    """An alert reaching a step. It keeps the step's name, so that the record outlasts a changed ladder."""

    escalation = models.ForeignKey(Escalation, models.CASCADE, related_name="climbs")
    round = models.PositiveIntegerField(default=1)
    name = models.CharField(max_length=100)
    all_staff = models.BooleanField()
    at = models.DateTimeField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def results(self) -> tuple[RecipientGroup, ...]:
        """Every recipient, grouped by how their message stands. Those who were not reached come first."""
        groups: dict[tuple[str, str], list[str]] = {}
        for page in reversed(self.pages.all()):
            groups.setdefault((page.result, page.problem), []).append(page.recipient)
        results = (RecipientGroup(*key, ", ".join(names)) for key, names in groups.items())
        return tuple(sorted(results, key=lambda result: not result.problem))


class PagerMessage(models.Model):
    """One message to one recipient. It never holds a patient's data."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"
        CALLED_OFF = "called_off", "Called off"

    key = models.CharField(max_length=100, unique=True)
    climb = models.ForeignKey(Climb, models.CASCADE, null=True, related_name="pages")
    contact = models.ForeignKey(Contact, models.SET_NULL, null=True, related_name="pages")
    person = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    recipient = models.CharField(max_length=100)
    title = models.TextField()
    body = models.TextField()
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    problem = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    # Set while it is waiting. Claiming it moves this on, so a killed sender's page comes due again.
    due_at = models.DateTimeField(null=True, db_index=True)
    sent_at = models.DateTimeField(null=True)
    # A digest of the address and mail server last tried, so that a result vouches only for those.
    route = models.CharField(max_length=64, blank=True, db_index=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Page {self.pk}"

    @property
    def result(self) -> str:
        if not self.problem:
            return self.status
        return "retrying" if self.status == self.Status.WAITING else self.Status.FAILED


auditlog.register(Contact, include_fields=["name", "service", "address_saved_at", "receives_faults"])
auditlog.register(Step, include_fields=["after_seconds", "contact", "location", "includes_requests"])
