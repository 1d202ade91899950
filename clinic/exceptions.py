"""What an action raises when it cannot go on."""

from django.db import InterfaceError, OperationalError

# The database is locked, full or out of reach. Nothing is wrong with the work, which must wait and not fail.
OUTAGE = (OperationalError, InterfaceError)


class Refused(Exception):
    """The present state does not allow this action. The message is written for the person who tried."""
