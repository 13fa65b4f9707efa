import json
from contextlib import contextmanager


@contextmanager
def stream(client, path, last_event_id=None):
    """Gives an iterator of (id, turn), which ends when the server closes the stream."""
    headers = {} if last_event_id is None else {"Last-Event-ID": str(last_event_id)}
    with client.stream("GET", path, headers=headers) as response:
        assert response.status_code == 200
        assert response.headers["Content-Type"].startswith("text/event-stream")
        yield _events(response.iter_lines())


def _events(lines):
    event_id = None
    for line in lines:
        field, _, value = line.partition(": ")
        if field == "id":
            event_id = value
        elif field == "data":
            yield event_id, json.loads(value)
