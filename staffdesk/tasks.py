"""Work is a row, and a task only says "look now". Every task is safe to repeat."""

from celery import shared_task

from staffdesk.actions.handover import send_due_deliveries


@shared_task
def send_to_chart() -> None:
    send_due_deliveries()
