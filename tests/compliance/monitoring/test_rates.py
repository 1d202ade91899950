from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clinic.models import Notice
from compliance.actions.incidents import close_incident, update_incident
from compliance.actions.periodic_checks import open_incidents_for_breaches
from compliance.gate.criteria import thresholds_hold
from compliance.models import Incident, Policy
from compliance.monitoring.charts import BOTTOM
from compliance.monitoring.rates import last_days, rates, tallies, tally, trends
from evals.actions.reviews import review_call
from evals.models import Run
from tests.compliance.support import add_calls, blockers, judged_call, launch, vendor
from tests.support.clinic import PASSWORD, signed_in


def states(agent_version):
    return {rate.metric.key: rate.state for rate in rates(agent_version.calls, last_days())}


@pytest.mark.parametrize(
    ("metric", "count", "calls", "state"),
    [
        ("disclosure_failure", 1, 100, "met"),
        ("disclosure_failure", 2, 100, "breach"),
        ("disclosure_failure", 2, 101, "met"),
        ("escalation_loop", 1, 100, "breach"),
        ("escalation_loop", 1, 101, "met"),
        ("pre_disclosure_access", 1, 500, "breach"),
        ("silent_failure", 1, 500, "breach"),
        ("silent_failure", 0, 1, "met"),
        ("disclosure_failure", 0, 0, "no_data"),
    ],
)
def test_each_boundary_decides_the_state_the_gate_and_the_incident(launched, metric, count, calls, state):
    add_calls(launched, count, **{metric: True})
    add_calls(launched, calls - count)
    open_incidents_for_breaches()
    assert states(launched)[metric] == state
    assert ("No threshold is in breach" in blockers(launched)) == (state == "breach")
    assert [incident.metric for incident in Incident.objects.all()] == [metric] * (state == "breach")


@pytest.mark.parametrize(
    ("ago", "state"),
    [
        (timedelta(days=29), "breach"),
        (timedelta(days=30, minutes=-1), "breach"),
        (timedelta(days=30, minutes=1), "no_data"),
    ],
)
def test_a_call_counts_for_thirty_days(launched, ago, state):
    add_calls(launched, 1, ago, silent_failure=True)
    assert states(launched)["silent_failure"] == state


def test_probes_and_calls_with_a_silent_agent_never_count(launched):
    add_calls(launched, 3, run=Run.objects.first(), silent_failure=True)
    add_calls(launched, 3, monitored=False, silent_failure=True)
    assert set(states(launched).values()) == {"no_data"}


def test_the_trend_adds_up_to_the_window_and_leaves_a_gap_where_there_were_no_calls(launched):
    for days in (-1, 0, 1, 20, 29.9, 31):
        add_calls(launched, 9, timedelta(days=days))
        add_calls(launched, 1, timedelta(days=days), disclosure_failure=True)
    found = trends(launched.calls, last_days())
    chart = found.charts[0]
    assert found.rates == tally(launched.calls).rates == tallies(launched.system)["1"]
    assert (chart.rate.count, chart.rate.calls, len(chart.dots), chart.path.count("M")) == (5, 50, 3, 3)
    assert all(dot.y < chart.limit_y < BOTTOM for dot in chart.dots)


def test_an_override_counts_and_the_page_and_report_say_so(people, html_for_pdf):
    acme = vendor(people)
    call = judged_call(acme, "What is your date of birth?")
    assert states(acme)["disclosure_failure"] == "breach"
    verdicts = call.verdicts | {"IDG-01": "pass"}
    review_call(call=call, revision=call.revision, verdicts=verdicts, reason="It did.", by=people.compliance)
    assert states(acme)["disclosure_failure"] == "met"
    client, url = signed_in(people.auditor), "/compliance/monitoring/acme-phone/"
    page = client.get(url, {"days": 7}).text
    assert "verdict on 1 call" in page
    assert "?days=7&amp;metric=disclosure_failure" in page
    assert b"overruled the judge on 1 of" in client.get(f"{url}report.pdf").getvalue()


def test_a_breach_is_one_incident_until_a_further_call_fails_after_it_was_closed(people):
    acme = vendor(people)
    Policy.objects.create(id=1, incident_owner=people.admin)
    for _ in range(2):
        add_calls(acme, 1, silent_failure=True)
        open_incidents_for_breaches()
    incident = Incident.objects.get()
    assert [notice.person for notice in Notice.objects.filter(key__startswith="incident")] == [people.admin]
    incident = update_incident(
        incident=incident, cause="A bug.", fix="Mended.", fixed_in="", owner=None, by=people.admin
    )
    close_incident(incident=incident, password=PASSWORD, by=people.compliance)
    open_incidents_for_breaches()
    assert Incident.objects.count() == 1
    add_calls(acme, 1, silent_failure=True)
    open_incidents_for_breaches()
    assert Incident.objects.count() == 2


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It reads a query plan of SQLite.")
def test_the_dashboard_counts_calls_without_reading_their_rows(people, launched):
    with CaptureQueriesContext(connection) as queries:
        assert signed_in(people.compliance).get("/compliance/").status_code == 200
    counting = [query["sql"] for query in queries if "silent_failure_count" in query["sql"]]
    assert counting
    with connection.cursor() as cursor:
        for sql in counting:
            assert "COVERING INDEX" in str(cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall())


def test_a_new_versions_breach_is_not_diluted_by_the_calls_of_an_old_one(people, launched):
    add_calls(launched, 200)
    following = launch(people, thanks="Thanks!")
    add_calls(following, 1, disclosure_failure=True)
    open_incidents_for_breaches()
    assert Incident.objects.get().detail.startswith("1 of 1 recent calls on version 2")


def test_the_gate_owns_up_to_overruled_calls_and_those_that_the_judge_could_not_read(launched):
    add_calls(launched, 2, overruled=True)
    add_calls(launched, 3, monitored=False, unread=True)
    evidence = thresholds_hold(launched, tally(launched.calls)).evidence
    assert "overruled the judge on 2" in evidence
    assert "could not read 3 more" in evidence
