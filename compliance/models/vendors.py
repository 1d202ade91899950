from datetime import date

from auditlog.registry import auditlog
from django.db import models

from clinic.models import Location, Person
from compliance.models.records import Report
from evals.models import System


class VendorRecord(models.Model):
    """Who is behind an agent, and what the clinic has agreed with them."""

    class Agreement(models.TextChoices):
        MISSING = "missing", "None is on record"
        SIGNED = "signed", "Signed"
        NOT_NEEDED = "not_needed", "Not needed: it handles no patient's information"

    system = models.OneToOneField(System, models.CASCADE, related_name="+")
    company = models.CharField(max_length=100, blank=True)
    purpose = models.CharField(
        "what the agent does",
        max_length=300,
        blank=True,
        help_text="In a sentence, such as “Answers the phone after hours, and books appointments.” "
        "It opens every report.",
    )
    locations = models.ManyToManyField(
        Location, blank=True, related_name="+", verbose_name="where it is used"
    )
    contact_name = models.CharField(max_length=100, blank=True)
    contact_email = models.EmailField(blank=True)
    contact_phone = models.CharField(max_length=40, blank=True)
    agreement = models.CharField(
        "business associate agreement", max_length=10, choices=Agreement, default=Agreement.MISSING
    )
    signed_on = models.DateField(null=True, blank=True)
    renews_on = models.DateField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Vendor's record of {self.system}"

    @property
    def contact(self) -> str:
        return ", ".join(filter(None, (self.contact_name, self.contact_email, self.contact_phone)))

    @property
    def places(self) -> list[Location]:
        return list(self.locations.all()) if self.pk else []

    @property
    def agreement_in_words(self) -> str:
        words = self.get_agreement_display()
        if self.agreement == self.Agreement.SIGNED:
            words += f" on {self.signed_on:%b %-d, %Y}" if self.signed_on else ""
            words += f", and due for renewal on {self.renews_on:%b %-d, %Y}" if self.renews_on else ""
        return words

    def agreement_problem(self, today: date) -> str:
        if self.agreement == self.Agreement.MISSING:
            return "No business associate agreement is on record."
        if self.agreement == self.Agreement.SIGNED and self.renews_on and self.renews_on < today:
            return f"The business associate agreement was due for renewal on {self.renews_on:%b %-d, %Y}."
        return ""


class Letter(models.Model):
    """A letter to a vendor about one version's faults. Its PDF is `report`, and neither file changes."""

    system = models.ForeignKey(System, models.PROTECT, related_name="+")
    version_label = models.CharField(max_length=200)
    retest_on = models.DateField()
    filed_by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    filed_at = models.DateTimeField(auto_now_add=True)
    report = models.OneToOneField(Report, models.PROTECT, related_name="letter")
    csv = models.TextField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Letter {self.pk}"


auditlog.register(VendorRecord, m2m_fields={"locations"})
auditlog.register(Letter, include_fields=["system", "version_label", "retest_on"])
