"""The judge's server, as it was named at launch. A page cannot name one.

The settings are environment variables, so that `streamlit run app.py` and programs can set them.
"""

import ipaddress
import os
from dataclasses import dataclass
from urllib.parse import urlsplit

from ...core.errors import InputError

URL_VARIABLE = "SCORELENS_JUDGE"
MODEL_VARIABLE = "SCORELENS_JUDGE_MODEL"
CONCURRENCY_VARIABLE = "SCORELENS_JUDGE_CONCURRENCY"
TIMEOUT_VARIABLE = "SCORELENS_JUDGE_TIMEOUT"
VISITORS_VARIABLE = "SCORELENS_JUDGE_VISITORS"
KEY_VARIABLE = "SCORELENS_JUDGE_KEY"
OPENAI_KEY_VARIABLE = "OPENAI_API_KEY"

USUAL_CONCURRENCY = 4
USUAL_TIMEOUT = 120
NOT_NAMED = (
    "No judge server is named, so nothing was sent. "
    "Start ScoreLens with --judge URL --judge-model NAME."
)

_EXAMPLE = "such as http://localhost:8080/v1"
_SHORTEST_SECRET = 8  # shorter keys are placeholders such as "x", and occur in ordinary text


@dataclass(frozen=True)
class Server:
    """A server's settings. The key is not among them, so that they can be shown and stored."""

    url: str
    model: str
    concurrency: int = USUAL_CONCURRENCY
    timeout: float = USUAL_TIMEOUT
    visitor_requests: int = 0  # that all visitors together may send

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def origin(self) -> str:
        """The address without its path, in which some gateways keep a secret."""
        parts = urlsplit(self.url)
        return f"{parts.scheme}://{parts.netloc}"

    @property
    def is_local(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    @property
    def is_encrypted(self) -> bool:
        return urlsplit(self.url).scheme == "https"

    @property
    def destination(self) -> str:
        """Where text goes, for a sentence."""
        caution = "" if self.is_local or self.is_encrypted else ", unencrypted"
        return f"{self.model} at {self.origin}{caution}"

    @property
    def is_openai(self) -> bool:
        """Whether this is OpenAI's own API, or that of one of its regions."""
        return self.is_encrypted and f".{self.host}".endswith(".api.openai.com")

    def key(self) -> str:
        """Read the API key from the environment, or return "". OpenAI's key goes to no other server."""
        if KEY_VARIABLE not in os.environ and self.is_openai:
            return os.environ.get(OPENAI_KEY_VARIABLE, "").strip()
        return os.environ.get(KEY_VARIABLE, "").strip()

    def without_key(self, text: str) -> str:
        """Mask the key in a text from the server, which may quote it."""
        key = self.key()
        return text.replace(key, "[key]") if len(key) >= _SHORTEST_SECRET else text


def named_server() -> Server | None:
    """Read the server's settings from the environment. Returns None if no server is named.

    Raises InputError for a bad setting. No message repeats the address or the key.
    """
    url, model = (os.environ.get(name, "").strip() for name in (URL_VARIABLE, MODEL_VARIABLE))
    if not url:
        return None
    if not model:
        raise InputError("--judge needs --judge-model NAME, the name that the server knows.")
    server = Server(
        _checked_url(url),
        model,
        int(_number(CONCURRENCY_VARIABLE, "--judge-concurrency", USUAL_CONCURRENCY, 1, 64)),
        _number(TIMEOUT_VARIABLE, "--judge-timeout", USUAL_TIMEOUT, 0.1, 3600),
        int(_number(VISITORS_VARIABLE, "--judge-visitors", 0, 0, 1_000_000)),
    )
    if not (server.key().isascii() and server.key().isprintable()):
        raise InputError("The judge's key has a line break or a character that is not ASCII.")
    if server.without_key(url + model) != url + model:
        raise InputError(f"The judge's key belongs in {KEY_VARIABLE} only, not in a flag.")
    return server


def _checked_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_address = False
    if not is_address or not url.isprintable() or " " in url or "\\" in url:
        raise InputError(f"--judge takes an http or https address, {_EXAMPLE}.")
    if "@" in parts.netloc or "?" in url or "#" in url:
        raise InputError(
            f"--judge takes an address with no password and no query, {_EXAMPLE}. "
            f"Put a key in the environment variable {KEY_VARIABLE}."
        )
    return url.rstrip("/").removesuffix("/chat/completions")


def _number(variable: str, flag: str, default: float, low: float, high: float) -> float:
    try:
        number = float(os.environ.get(variable) or default)
    except ValueError:
        number = low - 1
    if not low <= number <= high:
        raise InputError(f"{flag} takes a number from {low:,} to {high:,}.")
    return number
