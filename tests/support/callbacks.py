"""An agent's callback: a loopback server that answers as a test tells it to."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl


class Push(BaseHTTPRequestHandler):
    """One request. A test's function is given it, and returns a reply or writes to `wfile`."""

    def do_POST(self):
        self.raw = self.rfile.read(int(self.headers["Content-Length"]))
        is_json = self.headers["Content-Type"] == "application/json"
        self.body = json.loads(self.raw) if is_json else dict(parse_qsl(self.raw.decode()))
        self.server.pushes.append(self)
        with suppress(ConnectionError):  # The courier hangs up on some of them.
            if (reply := self.server.answer(self)) is not None:
                self.reply(reply)

    def reply(self, body, status=200, headers=None):
        raw = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(raw), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(raw)

    def hang(self):
        self.server.closing.wait()

    def log_message(self, *args):
        pass


class Callback(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), Push)
        self.answer = answer
        self.pushes = []
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/hook"

    def turns(self):
        return [push for push in self.pushes if "validMoves" in push.body]

    def events(self, name):
        return [push.body for push in self.pushes if push.body["event"] == name]


def first_move(push):
    return push.body.get("validMoves", [{}])[0]


def on_turns(answer):
    """Takes events politely, and gives turns to `answer`."""
    return lambda push: answer(push) if "validMoves" in push.body else {}


@contextmanager
def callback(answer=first_move):
    with Callback(answer) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
