import uuid

from tests.support.cast import PASSWORD
from tests.support.streams import stream


def test_a_guest_s_stream_ends_at_sign_up_and_does_not_go_on_as_a_spectator_s(server):
    name = f"Dora{uuid.uuid4().hex[:6]}"
    account = {"username": name, "email": f"{name}@example.com", "password": PASSWORD}
    with server.guest() as app:
        path = f"/games/{app.post('/sandbox/create', json={'opponent': 'self'}).json()['gameId']}"
        with stream(app, f"{path}/stream") as events:
            assert next(events)[1]["seat"] is not None
            session = app.post(f"{server.url}/_allauth/app/v1/auth/signup", json=account).json()
            app.headers["X-Session-Token"] = session["meta"]["session_token"]
            app.post(f"{path}/resign").raise_for_status()
            assert [turn["seat"] for _id, turn in events] == []
