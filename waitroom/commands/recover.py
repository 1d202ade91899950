import sys
from argparse import ArgumentParser, Namespace

from django.conf import settings
from django.urls import reverse

from waitroom.commands.token import person_called
from waitroom.processes.bootstrap import add_demo_option, open_clinic


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("username")
    parser.add_argument("--lost-phone", action="store_true", help="also remove their authenticator app")
    add_demo_option(parser)


def run(args: Namespace) -> int:
    open_clinic(demo=args.demo)
    from clinic.actions.password_resets import recover_account

    person = person_called(args.username)
    token = recover_account(person=person, lost_authenticator=args.lost_phone)
    site = settings.SITE_URL or person.site_address
    print(site + reverse("join", args=[token]))
    where = "that link" if site else "that path on the site"
    print(f"{person} is unlocked. Open {where} within a day to choose a password.", file=sys.stderr)
    return 0
