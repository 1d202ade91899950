from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from clinic.actions.locations import save_location
from clinic.exceptions import Refused
from clinic.models import LedgerEntry, Location
from intake.actions.escalations import acknowledge_escalation
from intake.models import Visit
from intake.queries import escalations_for, visits_for
from staffdesk.actions.drills import start_drill
from staffdesk.models import Drill
from staffdesk.presenters.board import snapshot
from staffdesk.queries import latest_drill
from tests.support.clinic import add_person, signed_in


def test_a_drill_rings_as_a_drill_and_records_the_response(people, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    location = Location.objects.get()
    signed_in(people.compliance).post("/desk/drills/", {"location": location.pk})
    (card,) = snapshot(people.desk)["alerts"]
    assert (card["kind"], card["status"]) == ("emergency", "open")
    assert "Drill" in card["html"]
    assert latest_drill(location) is None
    with pytest.raises(Refused, match="already ringing"):
        start_drill(location=location, by=people.admin)

    time_machine.shift(timedelta(seconds=12))
    acknowledge_escalation(escalation=Drill.objects.get().escalation, by=people.desk)
    start_drill(location=location, by=people.admin)
    assert latest_drill(location).response_seconds == 12
    assert "12.0 s" in signed_in(people.nurse).get("/desk/drills/").text


def test_a_drill_is_not_production(people):
    start_drill(location=Location.objects.get(), by=people.nurse)
    assert not visits_for(people.desk).exists()
    assert not escalations_for(people.desk).exists()
    assert not Visit.objects.get().awaits_judging
    assert not LedgerEntry.objects.filter(kind="tier1").exists()


def test_a_drill_needs_the_role_and_the_location(people):
    main = Location.objects.get()
    annex = save_location(location=Location(name="Annex"), hours={}, by=people.admin)
    with pytest.raises(PermissionDenied):
        start_drill(location=main, by=people.auditor)
    with pytest.raises(Refused, match="do not work at"):
        start_drill(location=main, by=add_person(people.admin, "away", "desk", locations=[annex]))
