"""One request to a model, through the `openai` package, which does the waiting and retrying."""

import os
from functools import cache
from ssl import SSLContext
from typing import Any, NamedTuple

from engine.values import Json
from toolkit.extras import require_extra
from toolkit.terminal import one_line

PATIENT_RETRIES = 11
"""With the package's growing pauses these take about a minute, or as long as Retry-After says."""
_USAGE = {"inputTokens": "prompt_tokens", "outputTokens": "completion_tokens", "cost": "cost"}


class EndpointDown(Exception):
    """The model can't be asked, through no fault of its own. The message is one line."""


class Completion(NamedTuple):
    text: str
    thinking: str
    """Some endpoints give a model's thoughts apart from its answer."""
    usage: Json


class Endpoint:
    """It holds no connection, so it can be pickled, and used from any event loop."""

    def __init__(
        self, model: str, base_url: str | None = None, api_key: str | None = None, **settings: Any
    ) -> None:
        require_extra("openai")
        self.model = model
        self.base_url = base_url or os.environ.get("OPENAI_BASE_URL") or "https://api.openai.com/v1"
        self.api_key = (api_key or os.environ.get("OPENAI_API_KEY", "")).strip()
        self.settings = settings
        self.has_answered = False
        if not model:
            raise ValueError("Name the model, as in model:NAME.")
        if not self.api_key:
            raise ValueError("Set OPENAI_API_KEY. If your endpoint needs no key, any word will do.")
        if not (self.api_key.isascii() and self.api_key.isprintable()):
            raise ValueError("OPENAI_API_KEY holds a character that no key has.")
        if not self.base_url.startswith(("http://", "https://")):
            raise ValueError("OPENAI_BASE_URL is an address, such as http://127.0.0.1:8080/v1.")

    async def complete(self, messages: list[Json]) -> Completion:
        import httpx2
        import openai

        try:
            reply = await self._ask(messages)
            message, usage = reply.choices[0].message, reply.usage
            parts = [getattr(message, key, None) for key in ("reasoning_content", "reasoning")]
            text = _text_in(message.content, message.refusal)
        except (openai.OpenAIError, httpx2.InvalidURL) as error:
            raise self._down(f"{error} {error.__cause__ or ''}") from None
        except (ValueError, TypeError, AttributeError, LookupError):
            raise self._down("its reply is not a chat completion.") from None
        self.has_answered = True
        used = {ours: getattr(usage, theirs, None) for ours, theirs in _USAGE.items()}
        return Completion(text, _text_in(*parts), used)

    async def _ask(self, messages: list[Json]) -> Any:
        import openai

        request: Json = {"model": self.model, "messages": messages, "extra_body": self.settings}
        client = openai.AsyncOpenAI(
            base_url=self.base_url,
            api_key=self.api_key,
            http_client=openai.DefaultAsyncHttpxClient(verify=_certificates()),
        )
        async with client:
            try:
                return await client.chat.completions.create(**request)
            except (openai.RateLimitError, openai.InternalServerError):
                pass
            except openai.APIConnectionError as error:
                # An address that has never answered is likelier mistyped than restarting.
                if not self.has_answered or isinstance(error, openai.APITimeoutError):
                    raise
            patient = client.with_options(max_retries=PATIENT_RETRIES)
            return await patient.chat.completions.create(**request)

    def _down(self, why: str) -> EndpointDown:
        # An endpoint may quote the key back. A short one is a stand-in, and may be any word.
        why = why.replace(self.api_key, "…") if len(self.api_key) > 8 else why
        host = self.base_url.split("/")[2].rpartition("@")[2]
        return EndpointDown(f"Can't ask {self.model} at {host}: {one_line(why):.300}")


@cache
def _certificates() -> SSLContext:
    """Loading them takes longer than all the rest of a request to a quick endpoint."""
    import httpx2

    return httpx2.create_ssl_context()


def _text_in(*values: object) -> str:
    """The first that is text. A lone surrogate in it couldn't be sent back in a later try."""
    text = next((value for value in values if value and isinstance(value, str)), "")
    return text.encode(errors="replace").decode()
