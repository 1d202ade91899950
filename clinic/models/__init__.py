from clinic.models.access import ApiToken, Authenticator, Invitation
from clinic.models.ledger import LedgerEntry
from clinic.models.notices import Notice
from clinic.models.people import DeskPresence, Person
from clinic.models.places import Clinic, Holiday, Location, OpeningHours, Tablet
from clinic.models.releases import Release
from clinic.models.submissions import Submission
from clinic.models.tallies import Tally

__all__ = [
    "ApiToken",
    "Authenticator",
    "Clinic",
    "DeskPresence",
    "Holiday",
    "Invitation",
    "LedgerEntry",
    "Location",
    "Notice",
    "OpeningHours",
    "Person",
    "Release",
    "Submission",
    "Tablet",
    "Tally",
]
