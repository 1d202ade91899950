from staffdesk.models.charting import Delivery, Handover
from staffdesk.models.drills import Drill
from staffdesk.models.faults import Fault, Heartbeat
from staffdesk.models.ladder import Climb, Contact, LadderPlace, Page, Step
from staffdesk.models.settings import DeskSettings

__all__ = [
    "Climb",
    "Contact",
    "Delivery",
    "DeskSettings",
    "Drill",
    "Fault",
    "Handover",
    "Heartbeat",
    "LadderPlace",
    "Page",
    "Step",
]
