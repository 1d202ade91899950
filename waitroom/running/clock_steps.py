import clinic.actions.deadlines
import evals.actions.deadlines
import intake.actions.deadlines
import staffdesk.actions.deadlines
from clinic.clock import CLOCK

CORRECTIONS = (
    intake.actions.deadlines.correct_deadlines,
    clinic.actions.deadlines.correct_deadlines,
    staffdesk.actions.deadlines.correct_deadlines,
    evals.actions.deadlines.correct_deadlines,
)


def watch_the_clock() -> None:
    """For the web and paging processes, which act on deadlines."""
    CLOCK.start(CORRECTIONS)
