from playwright.sync_api import expect

from evals.actions.runs import run_now
from evals.models import Run


def test_a_runs_page_keeps_the_keyboards_place_as_it_refreshes(server, people, live, new_page):
    run = run_now(number=None, by=people.auditor)[0]
    page = new_page(server, person=people.auditor)
    page.goto(f"/evals/runs/{run.pk}/")
    link = page.locator("#content").get_by_role("link", name="Waitroom check-in assistant")
    link.focus()
    Run.objects.update(status="running", progress=0.5)
    expect(page.get_by_text("is 50% done")).to_be_visible()
    expect(link).to_be_focused()
