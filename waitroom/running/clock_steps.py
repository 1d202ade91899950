import clinic.actions.deadlines
import evals.actions.deadlines
import intake.actions.deadlines
import staffdesk.actions.deadlines
from clinic.clock import CLOCK


def watch_the_clock() -> None:
    """For the web and paging processes, which act on deadlines."""
    modules = (
        intake.actions.deadlines,
        clinic.actions.deadlines,
        staffdesk.actions.deadlines,
        evals.actions.deadlines,
    )
    CLOCK.start([module.correct_deadlines for module in modules])
