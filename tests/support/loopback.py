"""A small HTTP server on a loopback port, standing in for an author's or a provider's."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def answering_posts(answer):
    """Yields its URL. `answer(request, body)` gives a status, bytes, and perhaps headers.

    If it raises ConnectionError, the connection is dropped.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            with suppress(ConnectionError):
                status, reply, *headers = answer(self, body)
                self.send_response(status)
                self.send_header("Content-Length", str(len(reply)))
                for name, value in dict(*headers).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(reply)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
