from argparse import ArgumentParser, Namespace

from waitroom.processes.bootstrap import add_demo_option, open_clinic, stop


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("name", help="what staff will see on this tablet's alerts")
    parser.add_argument("--token", action="store_true", required=True, help="print its bearer token")
    add_demo_option(parser)


def run(args: Namespace) -> int:
    open_clinic(demo=args.demo)
    from clinic.actions.tablets import add_paired_tablet
    from clinic.forms.setup import TabletForm
    from clinic.models import Location

    form = TabletForm({"name": args.name, "location": Location.objects.earliest("id")})
    if not form.is_valid():
        stop(f"That name cannot be used. {form.errors['name'][0]}")
    print(add_paired_tablet(**form.cleaned_data))
    return 0
