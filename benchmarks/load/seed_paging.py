"""Gives a seeded site an on-call webhook at HOST, a mail server at PORT, and twenty staff to email."""

# ruff: noqa: E402

import sys

from waitroom.processes.bootstrap import start_django

start_django(demo=False)

from clinic.actions.locations import set_mail_server
from clinic.mail import mail_url
from clinic.models import Person
from staffdesk.actions.setup import save_contact, save_step
from staffdesk.models import Contact, Step

host, port = sys.argv[1:]
admin = Person.objects.get(username="admin")
account = {"security": "insecure", "username": "", "password": "", "sender": "desk@clinic.test"}
set_mail_server(url=mail_url(host="127.0.0.1", port=int(port), **account), by=admin)
for n in range(20):
    Person.objects.create(
        username=f"nurse{n}", name=f"Nurse {n}", email=f"nurse{n}@clinic.test", roles=["nurse"]
    )
save_step(step=Step(after_seconds=0), by=admin)
contact = save_contact(contact=Contact(name="On call"), address=f"json://{host}/page", by=admin)
save_step(step=Step(after_seconds=0, contact=contact), by=admin)
