"""Pages through Django's client."""

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.support.api import session_token


def browsing_as(player):
    client = Client()
    client.cookies["sessionid"] = session_token(player)
    return client


def queries_for(client, path):
    client.get(path)  # The first visit may make rows that last, such as the tariff.
    with CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code == 200
    return len(queries)
