"""Reads the error in a server's response, and says whether the text or the request caused it.

Servers agree on neither the status nor the shape of an error, so its words decide.
"""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

SYSTEM_ROLE = "system role"

_BAD_GATEWAY = 502
_LONGEST_MESSAGE = 1000
# The parts of a request that some servers refuse, each with the words by which they name it.
_REFUSABLE = {
    "response_format": r"response.format|json.schema|structured.output|json mode",
    "max_tokens": r"max_completion_tokens.{0,10} instead|unsupported.{0,20}max_tokens",
    "temperature": r"temperature",
    SYSTEM_ROLE: r"system (role|message|prompt)|roles must alternate|roles are supported"
    r"|not support .system|(developer|system) instruction",
}
_FILTERED = (
    r"content.filter|content.management.policy|content.?policy.?violation|moderation|flagged"
    r"|prompt injection"
)
_TOO_LONG = (
    r"context.(length|size|window)|maximum (model|prompt) length|too many tokens"
    r"|(prompt|input|string).(is.)?too.long|input token count|inputs. tokens"
)


@dataclass(frozen=True)
class ServerError:
    status: int
    message: str
    labels: str = ""  # the error's code, its type and the parameter that it names

    @property
    def is_filtered(self) -> bool:
        """Whether a content filter stopped this text."""
        return self.status in (400, 403, 422, 451) and self._mentions(_FILTERED)

    @property
    def is_too_long(self) -> bool:
        """Whether this text does not fit the model's context."""
        return self.status == 413 or (self._may_blame_the_request and self._mentions(_TOO_LONG))

    @property
    def refused_parts(self) -> set[str]:
        """The parts of the request that the server does not support."""
        if not self._may_blame_the_request or self.is_filtered or self.is_too_long:
            return set()
        parts = {name for name, words in _REFUSABLE.items() if self._mentions(words)}
        # A server that is failing may mean its GPU's temperature, or quote the whole request.
        return parts - {"temperature"} if self.status >= 500 else parts

    @property
    def is_lasting(self) -> bool:
        """Whether a retry of the same request is sure to fail in the same way."""
        return self.is_filtered or self.is_too_long or bool(self.refused_parts)

    @property
    def _may_blame_the_request(self) -> bool:
        # llama-cpp-python answers a request that it cannot validate with 500.
        return self.status in (400, 422) or self.status >= 500

    def _mentions(self, words: str) -> bool:
        return bool(re.search(words, f"{self.labels} {self.message[:_LONGEST_MESSAGE]}", re.I))


def error_in(status: int, text: str) -> ServerError | None:
    """Return the error in a response, or None. A response with status 200 can hold one too."""
    body = _parsed(text)
    if status >= 300:
        return _read(status, body)
    if not isinstance(body, dict):
        return None
    choices = body.get("choices")
    choice = choices[0] if isinstance(choices, list) and choices else None
    choice = choice if isinstance(choice, dict) else {}
    if error := body.get("error") or choice.get("error"):
        code = error.get("code") if isinstance(error, dict) else None
        return _read(code if isinstance(code, int) and 400 <= code < 600 else _BAD_GATEWAY, error)
    if choice.get("finish_reason") == "error":
        return ServerError(_BAD_GATEWAY, 'finish_reason is "error".')
    return None


def _read(status: int, error: Any) -> ServerError:
    """Find the message and the labels in an error's body, in any of the shapes that servers use."""
    if isinstance(error, list) and len(error) == 1:  # as Gemini sends it
        error = error[0]
    if isinstance(error, dict) and isinstance(error.get("error"), dict) and error["error"]:
        error = error["error"]
    if not isinstance(error, dict):
        return ServerError(status, str(error or ""))
    message = str(error.get("message") or error.get("detail") or error.get("error") or "")
    labels = " ".join(str(error.get(name) or "") for name in ("code", "type", "param"))
    # OpenRouter says only "Provider returned error", and puts the provider's own error here.
    metadata = error.get("metadata")
    if isinstance(metadata, dict) and (raw := metadata.get("raw")):
        inner = _read(status, _parsed(raw) if isinstance(raw, str) else raw)
        return ServerError(status, f"{message}: {inner.message or raw}", f"{labels} {inner.labels}")
    return ServerError(status, message, labels)


def _parsed(text: str) -> Any:
    """The text's JSON value, or the text itself if it is not JSON."""
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return text
