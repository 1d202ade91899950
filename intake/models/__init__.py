from intake.models.answers import Answer, Consent, Correction
from intake.models.escalations import Escalation, Press
from intake.models.flags import Flag
from intake.models.pauses import Pause
from intake.models.safety_cases import SafetyCase
from intake.models.schedule import Appointment, AppointmentChange, ColumnMapping, ScheduleImport
from intake.models.screen_decisions import ScreenDecision
from intake.models.scripts import ScriptVersion
from intake.models.visits import Message, Visit
