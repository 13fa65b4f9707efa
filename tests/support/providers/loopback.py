"""A small HTTP server on loopback, which stands in for a provider behind the real client."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit


class Call(NamedTuple):
    method: str
    path: str
    params: dict
    headers: dict


class Reply(NamedTuple):
    body: object
    status: int = 200
    headers: dict | None = None


class Loopback:
    """`answer` takes a Call and gives a Reply; or None, to hang up without one."""

    answer = None
    url = ""


@contextmanager
def serving():
    loopback = Loopback()

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            address = urlsplit(self.path)
            form = self.rfile.read(int(self.headers.get("Content-Length") or 0)).decode()
            params = dict(parse_qsl(address.query or form, keep_blank_values=True))
            reply = loopback.answer(Call(self.command, address.path, params, self.headers))
            if reply is None:
                return
            is_page = isinstance(reply.body, str)
            body = (reply.body if is_page else json.dumps(reply.body)).encode()
            self.send_response(reply.status)
            self.send_header("Content-Type", "text/html" if is_page else "application/json")
            self.send_header("Content-Length", str(len(body)))
            for name, value in (reply.headers or {}).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST = do_DELETE = respond

        def log_message(self, *args):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    loopback.url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    try:
        yield loopback
    finally:
        server.shutdown()
        server.server_close()
