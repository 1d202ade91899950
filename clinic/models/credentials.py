"""What lets a person in, other than their password."""

from auditlog.registry import auditlog
from django.db import models

from clinic.models.people import Person


class Invitation(models.Model):
    """A one-time link that sets a password. With no person, it creates the clinic and its first admin."""

    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="invitations")
    issued_by = models.ForeignKey(Person, models.CASCADE, null=True, related_name="invitations_issued")
    emailed = models.BooleanField(default=False)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation for {self.person or 'the first admin'}"


class ApiToken(models.Model):
    person = models.ForeignKey(Person, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=60, default="Command line")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"API token of {self.person}"


class Authenticator(models.Model):
    """A person's TOTP app. The row exists only once they have typed a code from it."""

    person = models.OneToOneField(Person, models.CASCADE, related_name="authenticator")
    encrypted_key = models.TextField()
    # The 30-second step of the last code that was accepted, so that no code works twice.
    last_step = models.BigIntegerField()
    recovery_digests = models.JSONField(default=list)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Authenticator of {self.person}"


auditlog.register(Invitation, include_fields=["person", "emailed", "expires_at"])
auditlog.register(ApiToken, include_fields=["person", "name"])
auditlog.register(Authenticator, include_fields=["person"])
