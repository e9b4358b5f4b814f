"""A real judge on loopback, behind a relay that records its requests, and a server that fails.

The real one is llama.cpp with SmolLM2-135M-Instruct, which .ci/run starts. So small a model proves
the protocol and not the judging, so no test expects its grades to be right.
"""

import json
import os
import threading
import time
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

KEY = "test-judge-key"
MODEL = "smollm2"

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def post(url, body, authorization=f"Bearer {KEY}"):
    headers = {"Content-Type": "application/json", "Authorization": authorization}
    try:
        response = _direct.open(urllib.request.Request(url, json.dumps(body).encode(), headers))
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, json.load(response)


def completion(content, finish_reason="stop", **more):
    message = {"role": "assistant", "content": content}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    return 200, {"choices": [choice], **more}


class Recorder(ThreadingHTTPServer):
    """`answer(body, headers)` gives a status, a body and perhaps headers."""

    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.bodies, self.headers, self.replies = answer, [], [], []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.flags = "--judge", self.url, "--judge-model", MODEL
        self.is_open = threading.Event()  # requests wait while it is not
        self.is_open.set()

    @property
    def texts(self):
        return [json.loads(body["messages"][-1]["content"]) for body in self.bodies]

    def wait_for(self, requests):
        for _ in range(1200):
            if len(self.bodies) >= requests:
                return
            time.sleep(0.05)
        pytest.fail(f"{len(self.bodies)} requests came, not {requests}")


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.headers.append({name.lower(): text for name, text in self.headers.items()})
        self.server.bodies.append(body)
        self.server.is_open.wait(120)
        status, reply, *more = self.server.answer(body, self.headers)
        self.server.replies.append((body, reply))
        data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        headers = {"Content-Type": "application/json", "Content-Length": len(data), **dict(*more)}
        with suppress(OSError):  # the client may have gone
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *arguments):
        pass


@contextmanager
def recording(answer):
    with Recorder(answer) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.is_open.set()
            server.shutdown()


def real_server():
    """Its address, once it has loaded its model."""
    url = os.environ.get("SCORELENS_TEST_JUDGE")
    if not url:
        pytest.skip("SCORELENS_TEST_JUDGE names no llama.cpp server: see docs/judge.md#tests")
    for _ in range(100):
        with suppress(OSError):
            _direct.open(f"{url}/health", timeout=10).close()
            return url
        time.sleep(0.1)
    pytest.skip(f"no llama.cpp server answers at {url}")


def relay_to(url):
    return recording(
        lambda body, headers: post(f"{url}/chat/completions", body, headers["Authorization"] or "")
    )
