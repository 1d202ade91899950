"""Work is a row, and a task only says "look now". Every task is safe to repeat."""

from celery import shared_task

from clinic.actions.sessions import remove_expired_access
from clinic.web.kept_files import remove_old_kept_files
from clinic.web.submissions import remove_old_submissions
from staffdesk.actions.charting import send_due_deliveries
from staffdesk.reset_mail import answer_reset_requests


@shared_task
def send_to_chart() -> None:
    send_due_deliveries()


@shared_task
def send_reset_links() -> None:
    answer_reset_requests()


@shared_task
def tidy_access() -> None:
    remove_expired_access()
    remove_old_submissions()
    remove_old_kept_files()
