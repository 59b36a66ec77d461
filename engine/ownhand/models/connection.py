"""How Ownhand reaches the network: through the hub's client, and never around the user's proxy."""

import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import httpx2
import huggingface_hub

from ownhand.errors import ModelError

_USABLE_PROXIES = ("http", "https", "socks5", "socks5h")
_REFUSED = (401, 403)
_SECONDS = 20


def proxy_for(scheme: str, host: str) -> str | None:
    """Any proxy that is set serves every address, but for those that the user has excepted.

    Libraries go direct when a proxy is set only for another scheme, or only as a SOCKS proxy.
    """
    proxies = urllib.request.getproxies()
    kind = next((k for k in (scheme, "all", "socks", "https", "http") if proxies.get(k)), None)
    if kind is None or urllib.request.proxy_bypass(host):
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
    if response is None:
        has_proxy = urllib.request.getproxies().keys() - {"no"}
        return (
            f"{str(error).rstrip('.') or type(error).__name__}. Check "
            f"{'your proxy' if has_proxy else 'the connection'} and try again; "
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


def _client() -> httpx2.Client:
    return httpx2.Client(transport=_ThroughProxy(), follow_redirects=True, timeout=_SECONDS)


@cache
def _route_the_hub() -> None:
    """Once, since it closes the client that another download may be using."""
    huggingface_hub.set_client_factory(_client)
