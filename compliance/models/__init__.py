from compliance.models.attachments import Attachment
from compliance.models.incidents import Comment, Incident
from compliance.models.records import Bookmark, Checkpoint, Hold, LedgerCheck, Policy, Report
from compliance.models.reviews import Cadence, CalendarFeed, Review
from compliance.models.signatures import Launch, Rollback, Signature
from compliance.models.vendors import Letter, VendorRecord
