"""Who may do what. A person may hold several roles."""

from django.db.models import TextChoices


class Role(TextChoices):
    DESK = "desk"
    NURSE = "nurse"
    COMPLIANCE = "compliance"
    ADMIN = "admin"
    AUDITOR = "auditor"


DESCRIPTIONS = {
    Role.DESK: "Answers alerts and corrects flagged fields.",
    Role.NURSE: "Works the desk, and looks after the red flags.",
    Role.COMPLIANCE: "Reviews calls and attests each launch.",
    Role.ADMIN: "Sets the clinic up, edits scripts and approves launches.",
    Role.AUDITOR: "Reads the evidence and runs the tests.",
}

FRONT_DESK = (Role.DESK, Role.NURSE)
OVERSIGHT = (Role.COMPLIANCE, Role.ADMIN, Role.AUDITOR)
NEED_TWO_STEPS = (Role.COMPLIANCE, Role.ADMIN)
EVERYONE = tuple(Role)
