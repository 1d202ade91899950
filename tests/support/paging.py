"""One pass of the paging process, in the test's own thread."""

from staffdesk.actions.ladder import climb_ladder
from staffdesk.actions.pager_messages import due_by_channel, queue_notice_emails, send_next_page
from staffdesk.actions.setup import save_contact, save_step
from staffdesk.models import Contact, Step


def page():
    climb_ladder()
    queue_notice_emails()
    for channel in due_by_channel():
        while send_next_page(channel):
            pass


def on_call(people, address, after=90, **options):
    contact = save_contact(contact=Contact(name="On call"), address=address, by=people.admin)
    return save_step(step=Step(after_seconds=after, contact=contact, **options), by=people.admin)
