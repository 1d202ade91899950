"""A page's forms, filled in and sent as a browser would."""

from bs4 import BeautifulSoup


class Form:
    def __init__(self, client, url, element):
        self.client, self.element = client, element
        self.action = element.get("action") or element.get("hx-post") or url
        self.values = {}
        for field in element.select("input[name], textarea[name], select[name]"):
            if field.name == "select":
                value = (field.select_one("[selected]") or field.option).get("value", "")
            elif field.name == "textarea":
                value = field.text.removeprefix("\n").replace("\n", "\r\n")
            elif field.get("type") == "file" or (
                field.get("type") in ("checkbox", "radio") and not field.has_attr("checked")
            ):
                continue
            else:
                value = field.get("value", "on" if field.get("type") == "checkbox" else "")
            self.values.setdefault(field["name"], []).append(value)

    def send(self, follow=False, **changes):
        for file in changes.values():
            for one in file if isinstance(file, list) else [file]:
                getattr(one, "seek", int)(0)
        return self.client.post(self.action, self.values | changes, follow=follow, drawn_at=False)


def forms_in(client, response):
    """Those in its content that post, with each button that posts by itself."""
    url = (
        response.request["PATH_INFO"]
        + "?" * bool(query := response.request.get("QUERY_STRING"))
        + (query or "")
    )
    content = BeautifulSoup(response.content, "html.parser").select_one("#content")
    return (
        [Form(client, url, one) for one in content.select("form[method=post], [hx-post]")] if content else []
    )


def form_in(client, response, action=None):
    return next(form for form in forms_in(client, response) if action in (None, form.action))


def form_at(client, url, action=None):
    return form_in(client, client.get(url), action or url)
