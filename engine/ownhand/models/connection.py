"""How Ownhand reaches the network: through the hub's client, and never around the user's proxy."""

import logging
import urllib.request
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import cache

import httpx2
import huggingface_hub
from huggingface_hub import constants

from ownhand.errors import ModelError
from ownhand.models.catalogue import hub_address

_USABLE_PROXIES = ("http", "https", "socks5", "socks5h")
_PROXY_KINDS = ("all", "socks", "https", "http")
_REFUSED = (401, 403)
_SECONDS = 20


def proxy_for(scheme: str, host: str) -> str | None:
    """Any proxy that is set serves every address, but for those that the user has excepted.

    Libraries go direct when a proxy is set only for another scheme, or only as a SOCKS proxy.
    """
    proxies = _proxies()
    kind = next((kind for kind in (scheme, *_PROXY_KINDS) if kind in proxies), None)
    # Not the system's exceptions: Python looks the name up to test them, outside the proxy.
    if kind is None or urllib.request.proxy_bypass_environment(host):  # type: ignore[attr-defined]
        return None
    protocol, _, address = proxies[kind].rpartition("://")
    # macOS reports its SOCKS proxy as "http", and GNOME's is "socks". Names are resolved there too.
    if protocol.lower() in ("socks", "socks5") or (kind == "socks" and protocol in ("", "http")):
        protocol = "socks5h"
    if (protocol := protocol.lower() or "http") not in _USABLE_PROXIES:
        raise ModelError(
            f"Your proxy is of the kind {protocol}, which Ownhand cannot use, and it never goes "
            "around one. Set an HTTP or SOCKS5 proxy, or import the model from a folder."
        )
    return f"{protocol}://{address}"


def _proxies() -> dict[str, str]:
    """The environment's, or else the system's. `getproxies` lets even NO_PROXY hide the latter."""
    found = urllib.request.getproxies_environment()
    for name in ("getproxies_macosx_sysconf", "getproxies_registry"):
        if found.keys().isdisjoint(_PROXY_KINDS):
            # Windows does not record a SOCKS proxy's version, and Python guesses 4.
            system: dict[str, str] = getattr(urllib.request, name, dict)()
            found = {kind: it.replace("socks4://", "socks5://") for kind, it in system.items()}
    return {kind: found[kind] for kind in _PROXY_KINDS if found.get(kind)}


@contextmanager
def connected(subject: str) -> Iterator[None]:
    """The hub's functions may be called within. A failure is a `ModelError` about `subject`."""
    if huggingface_hub.is_offline_mode():
        raise ModelError(f"Could not download {subject}: HF_HUB_OFFLINE is set.")
    _route_the_hub()
    try:
        yield
    except ModelError:
        raise
    # The hub's client raises its transport's errors, which share no base with its own.
    except Exception as error:
        raise ModelError(f"Could not download {subject}: {_cause(error)}") from error


def _cause(error: Exception) -> str:
    response: httpx2.Response | None = getattr(error, "response", None)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}."
    if response is None:
        first_line = str(error).partition("\n")[0].rstrip(".")
        return (
            f"{first_line or type(error).__name__}. Check "
            f"{'your proxy' if _proxies() else 'the connection'} and try again; "
            "the download goes on where it stopped."
        )
    answer = f"the server answered {response.status_code} {response.reason_phrase}."
    if response.status_code in _REFUSED:
        return f"{answer} Check the name, and HF_TOKEN if the model needs one."
    return (
        answer if response.status_code == httpx2.codes.NOT_FOUND else f"{answer} Try again later."
    )


class _ThroughProxy(httpx2.BaseTransport):
    """Chooses for each request, so that a redirect cannot leave the proxy either."""

    def __init__(self) -> None:
        self._transports: dict[str | None, httpx2.HTTPTransport] = {}

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        proxy = proxy_for(request.url.scheme, request.url.netloc.decode())
        if proxy not in self._transports:
            # It trusts the system's own root certificates, on macOS too.
            self._transports[proxy] = httpx2.HTTPTransport(proxy=proxy)
        return self._transports[proxy].handle_request(request)

    def close(self) -> None:
        for transport in self._transports.values():
            transport.close()


class _TokenIfGated(httpx2.Auth):
    """A token ties a download to an account, so it is sent only after the hub has refused."""

    def auth_flow(
        self, request: httpx2.Request
    ) -> Generator[httpx2.Request, httpx2.Response, None]:
        response = yield request
        is_hub = all(str(it.url).startswith(f"{hub_address()}/") for it in (request, response))
        # Fetching the token may post to the hub, to renew it.
        is_gated = is_hub and response.status_code in _REFUSED and request.method != "POST"
        may_send = is_gated and not constants.HF_HUB_DISABLE_IMPLICIT_TOKEN
        if may_send and (token := huggingface_hub.get_token()):
            # The client drops it at a redirect to another host.
            request.headers["Authorization"] = f"Bearer {token}"
            yield request


def _client() -> httpx2.Client:
    return httpx2.Client(
        transport=_ThroughProxy(), auth=_TokenIfGated(), follow_redirects=True, timeout=_SECONDS
    )


@cache
def _route_the_hub() -> None:
    """Once, since it closes the client that another download may be using."""
    huggingface_hub.set_client_factory(_client)
    constants.HF_HUB_DISABLE_TELEMETRY = True
    # It would hold back 10 MB at a time, and lose that whenever a slow connection drops.
    constants.DOWNLOAD_CHUNK_SIZE = None  # type: ignore[assignment]
    # It would print each retry.
    logging.getLogger("huggingface_hub.file_download").setLevel(logging.ERROR)
