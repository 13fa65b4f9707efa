"""Forms as a browser with no scripts fills them in and sends them."""

from copy import deepcopy
from html.parser import HTMLParser
from urllib.parse import urljoin

from django.test import Client


class _Forms(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.found, self.values, self.select, self.textarea = [], {}, None, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, kind = given.get("name"), given.get("type")
        if tag == "form":
            self.values = {}
            self.found.append((given.get("action", ""), self.values, set()))
        if name and self.found:
            self.found[-1][2].update([name, f"{name}={given.get('value')}"])
        if tag == "input" and name and kind not in ("submit", "file"):
            is_box = kind in ("checkbox", "radio")
            if not is_box or "checked" in given:
                self.values.setdefault(name, []).append(given.get("value", "on" if is_box else ""))
        elif tag == "select":
            self.select = (name, "multiple" in given)
        elif tag == "option":
            name, is_multiple = self.select
            if is_multiple and "selected" in given:
                self.values.setdefault(name, []).append(given["value"])
            elif not is_multiple and ("selected" in given or name not in self.values):
                self.values[name] = [given["value"]]
        elif tag == "textarea":
            self.textarea = self.values[name] = [""]

    def handle_data(self, data):
        if self.textarea:
            self.textarea[0] += data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self.textarea = None


class Form:
    """The first form of a page with that field, `name=value` or action. It stays open as it is."""

    def __init__(self, client, path, having, page=None):
        self.client = client
        action, self.values, _ = next(
            form
            for form in _Forms((page or client.get(path)).text).found
            if having in form[2] or having == form[0]
        )
        self.action = urljoin(path, action).partition("#")[0]

    def send(self, **typed):
        return self.client.post(self.action, self.values | typed)

    def send_unheard(self, **typed):
        """The browser drops this request, and so the cookies of its reply."""
        client = Client(enforce_csrf_checks=True)
        client.cookies = deepcopy(self.client.cookies)
        return client.post(self.action, self.values | typed)

    def double_click(self, **typed):
        return self.send_unheard(**typed), self.send(**typed)


def browser(player=None):
    client = Client(enforce_csrf_checks=True)
    if player:
        client.force_login(player)
    return client
