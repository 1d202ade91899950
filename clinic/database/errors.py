from django.db import InterfaceError, OperationalError

# The database is locked, full or out of reach. Nothing is wrong with the work, which must wait and not fail.
OUTAGE = (OperationalError, InterfaceError)
