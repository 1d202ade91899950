"""Opening a clinic's data folder from the command line."""

import os
import sys
from argparse import ArgumentParser
from typing import NoReturn

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection

from waitroom.processes.data_folder import data_folder


def add_demo_option(parser: ArgumentParser) -> None:
    parser.add_argument("--demo", action="store_true", help="use the demo's data folder")


def start_django(*, demo: bool) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "waitroom.settings"
    os.environ["WAITROOM_DEMO"] = str(demo)
    try:
        django.setup()
    except OSError as error:
        stop(f"The data folder {data_folder(demo=demo)} cannot be used: {error.strerror}.")
    except ImproperlyConfigured as error:
        stop(str(error))


def open_clinic(*, demo: bool) -> None:
    start_django(demo=demo)
    if stored_clinic_is_demo() is None:
        stop(
            f"There is no clinic in {data_folder(demo=demo)}. Create one with `waitroom serve`, "
            "set WAITROOM_DATA to its folder, or add --demo."
        )


def stored_clinic_is_demo() -> bool | None:
    """None when there is no clinic. It works on a database that has not been migrated."""
    from django.apps import apps

    clinics = apps.get_model("clinic", "Clinic")
    try:
        tables = connection.introspection.table_names()
    except DatabaseError as error:
        stop(f"The database cannot be used: {first_line(error)}. `waitroom doctor` may say more.")
    if clinics._meta.db_table not in tables:
        return None
    return clinics.objects.values_list("is_demo", flat=True).first()


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".")


def stop(message: str) -> NoReturn:
    print(f"waitroom: {message}", file=sys.stderr)
    sys.exit(2)
