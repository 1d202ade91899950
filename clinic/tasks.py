"""Work is a row, and a task only says "look now". Every task is safe to repeat."""

from celery import shared_task

from clinic.actions.password_resets import answer_reset_requests
from clinic.actions.sessions import remove_expired_access
from clinic.web.submissions import remove_old_submissions
from clinic.web.uploads import remove_old_kept_files


@shared_task
def send_reset_links() -> None:
    answer_reset_requests()


@shared_task
def remove_expired() -> None:
    remove_expired_access()
    remove_old_submissions()
    remove_old_kept_files()
