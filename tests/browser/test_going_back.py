"""Back brings typing into a freshly drawn form, which must not pass for work on the fresh values."""

from django.urls import reverse
from playwright.sync_api import expect

from clinic.models import Location, Tablet


def test_typing_that_comes_back_overwrites_nobody_and_is_not_added_twice(server, people, new_page):
    page, place = new_page(server, person=people.admin), Location.objects.get()

    def save(name=None):
        if name:
            page.get_by_label("Name").fill(name)
        page.locator("main form button").first.click()

    def go_back(to):
        page.go_back()
        expect(page.get_by_label("Name")).to_have_value(to)

    page.goto(reverse("edit_location", args=[place.pk]))
    page.get_by_label("Name").fill("Mine")
    page.goto(reverse("clinic_settings"))
    Location.objects.update(name="Theirs")
    go_back(to="Mine")
    save()
    expect(page.get_by_text("Nothing was saved")).to_be_visible()
    assert Location.objects.get().name == "Theirs"

    page.goto(reverse("add_tablet"))
    save("Lobby")
    expect(page.get_by_role("img")).to_be_visible()
    go_back(to="Lobby")
    save()
    expect(page.get_by_role("img")).to_be_visible()
    assert Tablet.objects.filter(name="Lobby").count() == 1
