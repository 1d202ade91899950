from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from waitroom.processes.bootstrap import add_demo_option, open_clinic, stop

if TYPE_CHECKING:
    from clinic.models import Person


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("username")
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument(
        "--name", default="Command line", help="what it is for, as their account page shows it"
    )
    choice.add_argument("--revoke-all", action="store_true", help="revoke their tokens instead of making one")
    add_demo_option(parser)


def run(args: Namespace) -> int:
    open_clinic(demo=args.demo)
    from clinic.actions.tokens import issue_api_token, revoke_all_api_tokens
    from clinic.forms.account import TokenForm

    person = person_called(args.username)
    if args.revoke_all:
        print(f"Tokens revoked: {revoke_all_api_tokens(person=person)}")
    elif problems := TokenForm({"name": args.name}).errors.get("name"):
        stop(f"That name cannot be used. {problems[0]}")
    else:
        print(issue_api_token(person=person, name=args.name))
    return 0


def person_called(username: str) -> "Person":
    from clinic.models import Person

    person = Person.objects.filter(username=username, is_active=True).first()
    return person or stop(f'Nobody who can sign in has the username "{username}".')
