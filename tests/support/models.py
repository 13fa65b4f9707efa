"""An OpenAI-compatible endpoint on loopback, for the real client to call."""

import json
from contextlib import contextmanager

from tests.support.loopback import answering_posts
from tests.support.outsiders import move_listed_first

USAGE = {"prompt_tokens": 100, "completion_tokens": 7, "total_tokens": 107}


def first_listed(messages):
    return f"I think.\n```json\n{json.dumps(move_listed_first(messages[1]['content']))}\n```"


def dropped(_messages):
    raise ConnectionResetError


@contextmanager
def endpoint(*script, then=first_listed):
    """Yields its base URL and the requests so far. A step is words, a message, or a status."""
    asked, steps = [], iter(script)

    def answer(request, body):
        sent = json.loads(body)
        asked.append({**sent, "path": request.path, "key": request.headers["Authorization"]})
        step = next(steps, then)
        step = step(sent["messages"]) if callable(step) else step
        headers = {"Content-Type": "application/json", "retry-after-ms": "1"}
        if isinstance(step, bytes):
            return 200, step, headers
        if isinstance(step, int):
            error = {"message": f"No,\n{asked[-1]['key']}.", "type": "error", "code": None}
            return step, json.dumps({"error": error}).encode(), headers
        message = {"role": "assistant", **(step if isinstance(step, dict) else {"content": step})}
        choices = [{"index": 0, "message": message, "finish_reason": "stop"}]
        reply = {"id": "1", "object": "chat.completion", "created": 1, "model": sent["model"]}
        return 200, json.dumps({**reply, "choices": choices, "usage": USAGE}).encode(), headers

    with answering_posts(answer) as url:
        yield f"{url}/v1", asked
