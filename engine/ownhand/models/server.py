"""The user's own OpenAI-compatible server, on this computer.

`http.client` knows no proxy and follows no redirect, so text goes to the checked address alone.
"""

import json
import re
import socket
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from ownhand.errors import InputError, ModelError

Pause = Callable[[], object]
"""Called often while the server is awaited. It raises to stop."""

_CLOUD_NAME = re.compile(r"[:-]cloud\s*\Z", re.IGNORECASE)
_THOUGHTS = re.compile(r"\A\s*<think>.*?(?:</think>|\Z)", re.DOTALL)
# Ollama reads the first and llama.cpp the second. Thinking would use up the tokens.
_NO_THINKING = {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}
_MOST_BYTES, _LISTING_SECONDS, _PAUSE_SECONDS = 1 << 20, 10.0, 0.1


@dataclass(frozen=True)
class Server:
    """Such as Ollama, LM Studio or llama.cpp's. Any failure of its own is a `ModelError`.

    `model` may be left out if it has only one. `patience` is the seconds to wait for an answer.
    """

    address: str
    model: str | None = None
    patience: float = 90.0

    def __post_init__(self) -> None:
        _loopback(self.address)
        if self.model and _CLOUD_NAME.search(self.model):
            raise InputError(_in_the_cloud(self.model))

    def models(self, pause: Pause = lambda: None) -> dict[str, bool]:
        """Whether each runs on this computer, as far as the server tells."""
        with self._understood():
            names = [str(own["id"]) for own in self._ask("/v1/models", None, pause)["data"] or ()]
            # Only Ollama's own list shows a cloud model that was copied under another name.
            tags = self._ask("/api/tags", None, pause, may_lack=True).get("models") or ()
            remote = {tag["name"] for tag in tags if tag.get("remote_host")}
        return {name: not (name in remote or _CLOUD_NAME.search(name)) for name in names}

    def answer(
        self, task: str, text: str, most_tokens: int, seed: int, pause: Pause
    ) -> tuple[str, str]:
        """The model's name, and what it writes. It is checked anew before each text is sent."""
        model = self._local_model(pause)
        messages = [{"role": "system", "content": task}, {"role": "user", "content": text}]
        options = {"max_tokens": most_tokens, "temperature": 0.7, "seed": seed % 2**31}
        request = {"model": model, "messages": messages, **options, **_NO_THINKING}
        with self._understood():
            reply = self._ask("/v1/chat/completions", request, pause)["choices"][0]["message"]
            written = _THOUGHTS.sub("", reply["content"] or "").strip()
        if not written:
            raise ModelError(f"{model} wrote nothing. Choose a model that need not think first.")
        return model, written

    def _local_model(self, pause: Pause) -> str:
        models = self.models(pause)
        local = [name for name, is_local in models.items() if is_local]
        wanted = [self.model, f"{self.model}:latest"] if self.model else local * (len(local) == 1)
        if (name := next((own for own in wanted if own in models), None)) is None:
            problem = f"It has no model {self.model}." if self.model else "Name a model."
            raise ModelError(f"{problem} On this computer it runs: {', '.join(local) or 'none'}.")
        if not models[name]:
            raise ModelError(_in_the_cloud(name))
        return name

    def _ask(self, path: str, request: object, pause: Pause, *, may_lack: bool = False) -> Any:
        seconds = self.patience if request else min(self.patience, _LISTING_SECONDS)
        try:
            status, body = _exchange(_loopback(self.address), path, request, seconds, pause)
        except TimeoutError:
            raise ModelError(f"It gave no answer in {seconds:g} seconds.") from None
        except OSError:
            raise ModelError(f"Nothing answers at {self.address}. Is the server on?") from None
        if may_lack and status == HTTPStatus.NOT_FOUND:
            return {}
        # The body of an error may quote the text, so it is not shown.
        if status != HTTPStatus.OK:
            redirect = ", a redirect, which Ownhand never follows" * (status // 100 == 3)
            raise ModelError(f"It answered with the status {status}{redirect}.")
        return json.loads(body)

    @contextmanager
    def _understood(self) -> Iterator[None]:
        try:
            yield
        except (HTTPException, ValueError, LookupError, TypeError, AttributeError):
            raise ModelError(f"What answers at {self.address} is not OpenAI-compatible.") from None


def fell_back(error: ModelError) -> str:
    return f"Your own server failed, so the built-in model went on alone. {error}"


def _in_the_cloud(model: str) -> str:
    return f"{model} runs in a cloud, and Ownhand sends no text off this computer."


def _loopback(address: str) -> tuple[str, int]:
    """The host as a number, so that no name is ever looked up."""
    with suppress(ValueError):
        url = urlsplit(address.strip() if "://" in address else f"http://{address.strip()}")
        host = ip_address("127.0.0.1" if url.hostname == "localhost" else url.hostname or "")
        is_bare = url.path.rstrip("/") in ("", "/v1") and not (url.query or "@" in url.netloc)
        if host.is_loopback and url.scheme == "http" and is_bare:
            return str(host), url.port or 80
    raise InputError(
        "The server must be on this computer, at an address such as http://localhost:11434 or "
        "http://127.0.0.1:8080."
    )


def _exchange(
    place: tuple[str, int], path: str, request: object, seconds: float, pause: Pause
) -> tuple[int, bytes]:
    """Another thread waits for the answer, so that this one can be stopped at any time."""

    def exchange() -> tuple[int, bytes]:
        method, body = ("POST", json.dumps(request).encode()) if request else ("GET", None)
        connection.request(method, path, body, {"Content-Type": "application/json"})
        with connection.getresponse() as response:
            return response.status, response.read(_MOST_BYTES)

    deadline = time.monotonic() + seconds
    with closing(HTTPConnection(*place, timeout=seconds)) as connection:
        connection.connect()
        with connection.sock.dup() as line, ThreadPoolExecutor(1) as thread:
            answer = thread.submit(exchange)
            try:
                while wait([answer], _PAUSE_SECONDS).not_done:
                    pause()
                    if time.monotonic() > deadline:
                        raise TimeoutError
                return answer.result()
            finally:
                # That wakes the thread, and tells the server to stop writing.
                with suppress(OSError):
                    line.shutdown(socket.SHUT_RDWR)
