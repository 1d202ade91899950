from clinic.models.credentials import ApiToken, Authenticator, Invitation
from clinic.models.ledger import LedgerEntry
from clinic.models.locations import Clinic, Holiday, Location, OpeningHours, Tablet
from clinic.models.notices import Notice
from clinic.models.people import DeskPresence, Person
from clinic.models.rate_limits import RateLimitCounter
from clinic.models.releases import Release
from clinic.models.submissions import Submission
