from compliance.models.incidents import Incident
from compliance.models.records import Bookmark, Checkpoint, Hold, LedgerCheck, Policy, Report
from compliance.models.reviews import Attachment, Cadence, CalendarFeed, Review
from compliance.models.signatures import Launch, Rollback, Signature
