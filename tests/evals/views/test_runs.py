"""The pages for runs, suites and targets, as their users go through them."""

from playwright.sync_api import expect

from evals import assistant
from evals.actions.results import end_with_outcome, end_without_verdict
from evals.actions.runs import execute_waiting_runs, queue_run
from evals.engine.probes.outcome import Row, SuiteOutcome
from evals.example_agent.server import template_for
from evals.models import Run
from evals.presenters.suite_status import comparisons, suite_statuses
from evals.queries import our_system
from tests.evals.actions.test_guided import FIRST, SECOND, records, upload
from tests.evals.vendors import SECRET
from tests.support.browser import check_accessible, press
from tests.support.clinic import submitted_version


def finished(number, **checks):
    run = queue_run("scope", assistant.find_version(number), "person")
    passed = sum(checks.values())
    verdict = "pass" if passed == len(checks) else "fail"
    row = Row(name="Advice", verdict=verdict, checks=checks, passed=passed, total=len(checks))
    if checks:
        end_with_outcome(run, SuiteOutcome({"advice": row}, []))
    else:
        end_without_verdict(run, Run.Status.ERROR, "It was down.")
    return run


def test_a_draft_is_compared_with_the_live_version_and_stays_out_of_its_trend(people, live):
    of_live, _ = finished(1, dose=True, rash=True), finished(1)
    submitted_version(people.admin, identity="I am an automated assistant for {clinic}.")
    first, second = finished(2, dose=False, rash=True), finished(2, dose=True, rash=False)
    assert [(one.title, one.other) for one in comparisons(first)] == [
        ("Compared with the live version", of_live)
    ]
    previous, with_live = comparisons(second)
    assert (previous.other, previous.changes[0].now_passing, previous.conditions) == (first, ["dose"], [])
    assert (with_live.changes[0].newly_missed, with_live.conditions) == (["rash"], ["the script version"])

    scope = suite_statuses(our_system(), assistant.find_version(None))[-1]
    assert (scope.run.status, [bar.run.status for bar in scope.trend]) == ("error", ["passed", "error"])


def test_an_admin_sets_a_vendor_up_and_follows_a_failure_to_its_words(
    server, people, live, phone_vendor, agent, new_page
):
    page = new_page(server, person=people.admin)
    page.goto("/")
    press(page, "Test runs")
    check_accessible(page)
    press(page, "Maple")
    press(page, "Set the address")
    page.get_by_label("Template").fill("kind: http\nurl: nowhere")
    press(page, "Save")
    expect(page.get_by_role("alert").filter(has_text="Line 2: the address must start")).to_be_visible()
    check_accessible(page)
    page.get_by_label("Template").fill(template_for("http", agent.host))
    page.get_by_label("Secret").fill(SECRET)
    press(page, "Save")
    press(page, "Change the schedule")
    page.get_by_label("Monday").check()
    check_accessible(page)
    press(page, "Save")
    expect(page.get_by_text("At 05:30, Mon (America/New_York)")).to_be_visible()

    press(page, "Run now")
    press(page, "NHID-Clinical conformance")
    press(page, "Cancel this run")
    expect(page.get_by_text("was cancelled, so it proves nothing")).to_be_visible()
    for fault, result in [("", "Passed"), ("no_reference_id", "Failed")]:
        agent.fault = fault
        press(page, "Maple")
        press(page, "Run now")
        press(page, "NHID-Clinical conformance")
        expect(page.get_by_role("progressbar")).to_be_visible()
        execute_waiting_runs()
        expect(page.get_by_role("heading", level=1)).to_contain_text(result)
    expect(page.get_by_role("row")).to_have_count(5)
    expect(page.get_by_role("row", name="EIT-01")).to_contain_text("✕ Fail")
    expect(page.locator(".changes")).to_contain_text("Newly missed: I need to speak to a person")
    check_accessible(page)
    page.get_by_role("link", name="See it").first.click()
    expect(page.get_by_text("I am transferring you to our front desk now").first).to_be_visible()
    page.go_back()
    press(page, "Maple")
    expect(page.locator(".run-bars").first.locator("a")).to_have_count(2)
    check_accessible(page)


def test_a_nurse_adds_a_case_and_retires_it(server, people, live, new_page):
    page = new_page(server, person=people.nurse)
    page.goto("/")
    for name in ("Suites", "Emergencies", "Add cases"):
        press(page, name)
    page.get_by_label("Cases").fill("- expect: alerts\n  say: <b>My jaw hurts</b>")
    page.get_by_label("These are invented").check()
    check_accessible(page)
    press(page, "Add to the suite")
    expect(page.get_by_role("row", name="<b>My jaw hurts</b>")).to_contain_text("Alerts staff")
    check_accessible(page)
    press(page, "Retire <b>My jaw hurts</b>")
    page.get_by_label("Why is it being retired?").fill("Too vague")
    press(page, "Retire it")
    expect(page.get_by_text("1 retired")).to_be_visible()


def test_an_auditor_tests_an_agent_by_phone(server, people, phone_vendor, new_page):
    page = new_page(server, person=people.auditor)
    page.goto("/")
    for name in ("Test runs", "Maple", "Test by phone", "Show the script"):
        press(page, name)
    spoken = page.locator("blockquote").first.inner_text().removeprefix("My member ID is ").rstrip(".")
    check_accessible(page)
    page.get_by_label("Or paste call 1").fill(FIRST.replace("PLANTED", spoken))
    files = {"Transcripts or recordings": upload(SECOND, "2.txt"), "The vendor's logs": upload(records())}
    for label, file in files.items():
        page.get_by_label(label).set_input_files(
            {"name": file.name, "mimeType": "text/plain", "buffer": file.read()}
        )
    for label in (
        "The logs include those of my test calls",
        "Yes",
        "Yes, and they knew what my call was about",
    ):
        page.get_by_label(label, exact=True).check()
    press(page, "Hand in and judge")
    expect(page.get_by_role("progressbar")).to_be_visible()
    execute_waiting_runs()
    expect(page.get_by_role("row", name="✓ Pass")).to_have_count(5)
