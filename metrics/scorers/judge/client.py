"""Sends one question through OpenAI's client, to the named server and nowhere else.

The client retries as the API's docs say: timeouts, lost connections and statuses 408, 409, 429
and 5xx, after the server's Retry-After or else with a growing, jittered delay. We have it retry
an error inside a 200 too.
"""

from dataclasses import replace
from typing import Any

import openai

from .questions import JudgeRequest
from .replies import DECLINED, FILTERED, TOO_LONG, JudgeReply, printable_line, read_reply
from .server import KEY_VARIABLE, Server
from .server_errors import SYSTEM_ROLE, ServerError, error_in

RETRIES = 4

_CONNECT_SECONDS = 10
_LONGEST_ERROR = 200
# The client adds others from OPENAI_* variables, which are not meant for just any server.
_HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent"}
_NEVER_CONNECTED = ("ConnectError", "ConnectTimeout", "ProxyError")  # errors of its HTTP library
_NOT_AT_ZERO = "The server refuses temperature 0, so its answers may change from run to run."

_WORDS_THAT_ALWAYS_FIT = 200  # into the smallest context that a server is run with
_FEWEST_TOKENS_PER_WORD = 0.8  # a few tokenizers join common words
# Ollama cuts a prompt to the size of the context, or to half of it, give or take a few tokens.
_CONTEXT_STEP, _CONTEXT_SLACK = 512, 5
_PADDING = " padding" * 16


class Unusable(Exception):
    """The server cannot answer any question, so the run should stop. The message says why."""


class Client:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._refused: set[str] = set()  # parts of a request that the server does not support
        self._is_limit: dict[int, bool] = {}  # whether the server cuts prompts to so many tokens
        connection = openai.DefaultAsyncHttpxClient(
            follow_redirects=False,
            # A proxy could read plain HTTP, but sees only the host of an HTTPS request.
            trust_env=server.is_encrypted and not server.is_local,
            event_hooks={"request": [self._set_headers], "response": [_mark_error]},
        )
        self._client = openai.AsyncOpenAI(
            base_url=server.url,
            api_key="unused",  # the real one is put in last, where no log of the client's sees it
            timeout=openai.Timeout(server.timeout, connect=min(server.timeout, _CONNECT_SECONDS)),
            max_retries=RETRIES,
            http_client=connection,
        )

    async def close(self) -> None:
        await self._client.close()

    async def ask(self, question: JudgeRequest) -> JudgeReply:
        """Send a question and return its reply, which may be a problem. Raises Unusable.

        If the server refuses a part of the request, the question is sent again without that part.
        """
        refused = set(self._refused)
        try:
            completion = await self._complete(question, refused)
            reply = self._read(question, completion)
            if await self._was_cut(question, refused, completion):
                read = f"The server cut it to {_prompt_tokens(completion):,} tokens."
                reply = JudgeReply(problem=TOO_LONG, reason=read, is_final=False)
        except openai.APIStatusError as failure:
            error = failure.response.extensions["error"]
            if newly_refused := error.refused_parts - refused:
                self._refused |= newly_refused
                return await self.ask(question)
            return self._error_reply(error)
        except openai.APIConnectionError as error:
            return self._connection_failure(error)
        except (openai.APIError, ValueError, LookupError, AttributeError, TypeError):
            return JudgeReply(problem="The judge's server sent no chat completion.", is_final=False)
        note = _NOT_AT_ZERO if "temperature" in refused else ""
        return replace(reply, note=note, model=self._safe_to_show(str(completion.model or "")))

    async def _complete(self, question: JudgeRequest, refused: set[str]) -> Any:
        return await self._client.chat.completions.create(**self._body(question, refused))

    async def _was_cut(self, question: JudgeRequest, refused: set[str], completion: Any) -> bool:
        """Whether the model read only a part of the prompt. Ollama cuts it and reports no error."""
        read = _prompt_tokens(completion)
        if not read or question.length_in_words <= _WORDS_THAT_ALWAYS_FIT:
            return False
        if read < _FEWEST_TOKENS_PER_WORD * question.length_in_words:
            return True
        is_near_a_context_size = (read + _CONTEXT_SLACK) % _CONTEXT_STEP <= 2 * _CONTEXT_SLACK
        if not is_near_a_context_size:
            return False
        # A whole prompt can have a context's size by chance. If so, a longer one counts more tokens.
        if read not in self._is_limit:
            longer = replace(question, instructions=question.instructions + _PADDING)
            self._is_limit[read] = _prompt_tokens(await self._complete(longer, refused)) <= read
        return self._is_limit[read]

    async def _set_headers(self, request: Any) -> None:
        for name in set(request.headers) - _HEADERS:
            del request.headers[name]
        if key := self._server.key():
            request.headers["authorization"] = f"Bearer {key}"

    def _body(self, question: JudgeRequest, refused: set[str]) -> dict[str, Any]:
        schema = {"name": "judgment", "strict": True, "schema": question.schema}
        body = {
            "model": self._server.model,
            "messages": question.as_one_message if SYSTEM_ROLE in refused else question.messages,
            "temperature": 0,
            "max_tokens": question.reply_tokens,
            "response_format": {"type": "json_schema", "json_schema": schema},
        }
        if "max_tokens" in refused:
            body["max_completion_tokens"] = question.reply_tokens
        return {name: value for name, value in body.items() if name not in refused}

    def _read(self, question: JudgeRequest, completion: Any) -> JudgeReply:
        choice = completion.choices[0]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            return JudgeReply(
                problem=DECLINED, reason=self._safe_to_show(choice.message.refusal or "")
            )
        content = self._server.without_key(_text_of(choice.message.content))
        return read_reply(question, content, choice.finish_reason == "length")

    def _connection_failure(self, error: openai.APIConnectionError) -> JudgeReply:
        cause = self._safe_to_show(str(error.__cause__ or "")) or "no connection"
        if type(error.__cause__).__name__ in _NEVER_CONNECTED:
            raise Unusable(f"{self._server.origin} cannot be reached ({cause}).") from None
        if isinstance(error, openai.APITimeoutError):
            waited = f"No reply came in {self._server.timeout:g} s. See --judge-timeout."
            return JudgeReply(
                problem="The judge's server timed out.", reason=waited, is_final=False
            )
        return JudgeReply(problem="The judge's server hung up.", reason=cause, is_final=False)

    def _error_reply(self, error: ServerError) -> JudgeReply:
        """Turn a server's error into a reply with a problem, or raise Unusable if all requests would fail."""
        status, origin = error.status, self._server.origin
        words = self._safe_to_show(error.message)
        detail = f"It said: {words}" if words else ""
        if error.is_filtered:
            return JudgeReply(problem=FILTERED, reason=detail)
        if error.is_too_long:
            return JudgeReply(problem=TOO_LONG, reason=detail, is_final=False)
        if status in (401, 403):  # whose messages often quote a part of the key
            what = "refused the key" if self._server.key() else "wants a key"
            raise Unusable(f"{origin} {what} (status {status}). Set {KEY_VARIABLE}.") from None
        if 300 <= status < 400:
            raise Unusable(
                f"{origin} redirects (status {status}), and text goes only to the address named. "
                "Give --judge the final address."
            ) from None
        if status in (404, 405):
            advice = (
                "Check --judge-model, and that --judge ends as the server expects, often in /v1."
            )
            raise Unusable(f"{origin} answered with status {status}. {advice} {detail}") from None
        if status == 402 or "insufficient_quota" in error.labels:
            raise Unusable(f"The key's credit at {origin} is used up.") from None
        problem = f"The judge's server answered with status {status}."
        return JudgeReply(problem=problem, reason=detail, is_final=False)

    def _safe_to_show(self, text: str) -> str:
        return printable_line(self._server.without_key(text), _LONGEST_ERROR)


async def _mark_error(response: Any) -> None:
    """Reads the error in a response, and tells OpenAI's client whether to retry the request."""
    await response.aread()
    if not (error := error_in(response.status_code, response.text)):
        return
    response.extensions["error"] = error
    if error.is_lasting:
        response.headers["x-should-retry"] = "false"
    elif response.is_success:
        response.headers["x-should-retry"] = "true"
    response.status_code = error.status


def _text_of(content: Any) -> str:
    """A message's text. Mistral sends a list of parts, of which some hold only its thinking."""
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part["type"] == "text")
    return content or ""


def _prompt_tokens(completion: Any) -> int:
    """How many tokens of the prompt the server says that it read, or 0 if it does not say."""
    count = getattr(completion.usage, "prompt_tokens", None)
    return count if isinstance(count, int) else 0
