"""A Gridlock agent that is pushed its turns, and answers each with a move.

GRIDLOCK_WEBHOOK_SECRET=whsec_... python3 webhook.py [PORT]
"""

import base64
import hmac
import json
import os
import sys
import time
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from agent import choose

KEY = base64.b64decode(os.environ["GRIDLOCK_WEBHOOK_SECRET"].removeprefix("whsec_"))
MOST_BYTES = 4 * 1024 * 1024


def is_signed(headers: Message, body: bytes) -> bool:
    sent_at = headers.get("webhook-timestamp", "")
    if not sent_at.isdecimal() or abs(time.time() - float(sent_at)) > 300:
        return False
    signed = f"{headers['webhook-id']}.{sent_at}.".encode() + body
    expected = b"v1," + base64.b64encode(hmac.digest(KEY, signed, "sha256"))
    signatures = headers.get("webhook-signature", "").encode().split()
    return any(hmac.compare_digest(expected, signature) for signature in signatures)


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(min(abs(int(self.headers.get("Content-Length", 0))), MOST_BYTES))
        if not is_signed(self.headers, body):
            self.send_error(401, "The signature is wrong")
            return
        turn = json.loads(body)
        reply = json.dumps(choose(turn) if "validMoves" in turn else {}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 8001), Webhook)
    print(f"Listening at http://127.0.0.1:{server.server_port}", flush=True)
    server.serve_forever()
