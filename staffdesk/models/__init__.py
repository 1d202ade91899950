from staffdesk.models.drills import Drill
from staffdesk.models.faults import Fault, Heartbeat
from staffdesk.models.handover import Delivery, Handover
from staffdesk.models.ladder import Climb, Contact, LadderPlace, PagerMessage, Step
from staffdesk.models.settings import DeskSettings
