from auditlog.registry import auditlog
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.utils.crypto import salted_hmac

from clinic.auth.roles import Role
from clinic.models.locations import Location


class Person(AbstractBaseUser):
    username = models.CharField(max_length=150, unique=True, validators=[UnicodeUsernameValidator()])
    name = models.CharField("full name", max_length=100, help_text="Patients see the first name.")
    email = models.EmailField(blank=True)
    roles = models.JSONField(default=list)
    # None chosen means every location.
    locations = models.ManyToManyField(Location, blank=True, related_name="people")
    is_active = models.BooleanField("can sign in", default=True)
    # Raising it ends every session, and with them every socket.
    session_epoch = models.PositiveIntegerField(default=0)
    # Where they last signed in. With no SITE_URL, emailed links point there, never at a stranger's Host.
    site_address = models.CharField(max_length=300, blank=True)
    reset_asked_at = models.DateTimeField(null=True, blank=True)

    objects = BaseUserManager()
    USERNAME_FIELD = "username"

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_session_auth_hash(self) -> str:
        marked = f"{self.session_epoch}.{super().get_session_auth_hash()}"
        return salted_hmac("waitroom.session", marked, algorithm="sha256").hexdigest()

    def holds(self, *roles: str) -> bool:
        return self.is_active and any(role in self.roles for role in roles)

    @property
    def first_name(self) -> str:
        """With its title, where the name starts with one: "Dr. Okafor", not "Dr."."""
        words = self.name.split()
        return f"{words[0]} {words[-1]}" if len(words) > 1 and words[0].endswith(".") else words[0]

    @property
    def has_authenticator(self) -> bool:
        return hasattr(self, "authenticator")

    @property
    def role_names(self) -> str:
        return ", ".join(role.label for role in Role if role in self.roles)


class DeskPresence(models.Model):
    """A connected desk page. It lapses by itself, so a killed server leaves nobody on duty."""

    person = models.ForeignKey(Person, models.CASCADE)
    channel = models.CharField(max_length=200, unique=True)
    # The page shows only the alarm view, and nobody has used it for a good while.
    alarm_only = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.person} on duty"


auditlog.register(
    Person, include_fields=["username", "name", "email", "roles", "is_active"], m2m_fields={"locations"}
)
