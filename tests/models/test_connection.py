"""Proxies, tokens and rate limits, against servers on the loopback address."""

import hashlib
import os
import socket
import ssl
import urllib.request
from datetime import datetime
from unittest.mock import Mock

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from huggingface_hub import close_session, file_download
from huggingface_hub.utils import _headers
from network import Files, Socks, running, serving

from ownhand import ModelError
from ownhand.models import install
from ownhand.models.catalogue import lookup
from ownhand.models.connection import proxy_for
from ownhand.models.download import fetch

DATA = b"the weights"


@pytest.fixture
def hub(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    # The client pauses between its tries.
    monkeypatch.setattr(file_download, "time", Mock())
    with serving({"file": DATA}) as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        yield server


@pytest.fixture
def other():
    """It also serves as an HTTP proxy, which is asked for whole addresses."""
    with serving({"file": DATA}) as server:
        yield server


@pytest.fixture
def get(tmp_path):
    def fetch_from(address):
        fetch(f"{address}/file", tmp_path / "file", len(DATA), hashlib.sha256(DATA).hexdigest())
        return (tmp_path / "file").read_bytes()

    return fetch_from


@pytest.mark.parametrize("variable", ["http_proxy", "HTTPS_PROXY", "ALL_PROXY"])
def test_an_http_proxy_is_used_whichever_variable_names_it(hub, other, get, monkeypatch, variable):
    monkeypatch.setenv(variable, other.url)
    other.first_answers = [(302, {"Location": f"{hub.url}/moved/file"})]
    assert get(hub.url) == DATA and hub.requests == []
    assert [path for path, _ in other.requests] == [f"{hub.url}/file", f"{hub.url}/moved/file"]


@pytest.mark.parametrize(
    ("variable", "protocol"),
    [
        ("ALL_PROXY", "socks5h://"),
        ("https_proxy", "socks5://"),
        ("all_proxy", "socks://"),
        ("SOCKS_PROXY", ""),
    ],
)
def test_a_socks_proxy_is_used_and_resolves_the_name(
    hub, other, get, monkeypatch, variable, protocol
):
    with running(Socks(other)) as proxy:
        monkeypatch.setenv(variable, protocol + proxy.address)
        assert get(f"http://localhost:{hub.server_port}") == DATA
    assert (proxy.hosts, hub.requests) == (["localhost"], [])


@pytest.mark.parametrize(
    ("protocol", "cause"),
    [("socks4", "cannot use"), ("socks5h", "your proxy"), ("http", "your proxy")],
)
def test_a_proxy_that_does_not_work_is_not_bypassed(
    hub, get, no_models, monkeypatch, protocol, cause
):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("ALL_PROXY", f"{protocol}://127.0.0.1:{deaf.getsockname()[1]}")
        for attempt in (
            lambda: get(hub.url),
            lambda: install.download(lookup("suggest")),
            lambda: install.add_style("owner/model"),
        ):
            with pytest.raises(ModelError, match=cause):
                attempt()
    assert hub.requests == []


def test_only_the_users_own_exceptions_go_direct(hub, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", "127.0.0.1:3128")
    monkeypatch.setenv("NO_PROXY", "example.org")
    assert proxy_for("https", "models.example.org") is None
    assert proxy_for("https", "example.net") == "http://127.0.0.1:3128"


@pytest.mark.parametrize(
    ("source", "settings", "proxy"),
    [
        ("getproxies_macosx_sysconf", {"https": "http://127.0.0.1:1"}, "http://127.0.0.1:1"),
        ("getproxies_macosx_sysconf", {"socks": "http://127.0.0.1:1"}, "socks5h://127.0.0.1:1"),
        (
            "getproxies_registry",
            {"socks": "socks://127.0.0.1:1", "https": "socks4://127.0.0.1:1"},
            "socks5h://127.0.0.1:1",
        ),
    ],
)
def test_the_systems_proxy_is_used_beside_no_proxy(hub, monkeypatch, source, settings, proxy):
    monkeypatch.setattr(urllib.request, source, lambda: settings, raising=False)
    monkeypatch.setenv("NO_PROXY", "example.org")
    assert (proxy_for("https", "example.net"), proxy_for("https", "example.org")) == (proxy, None)


def tokens(*servers):
    return [headers["Authorization"] for server in servers for _, headers in server.requests]


def test_a_public_model_is_fetched_without_token_or_telemetry(hub, get, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_made_up")
    # This is what asks the hub for its list of agents.
    monkeypatch.setattr(_headers, "detect_agent", detect := Mock(return_value=None))
    assert get(hub.url) == DATA
    hub.first_answers = [(404, {})]
    with pytest.raises(ModelError, match="404"):
        install.add_style("owner/model")
    assert tokens(hub) == [None, None] and not detect.called


def test_the_token_goes_to_a_hub_that_asks_and_nowhere_else(hub, other, get, monkeypatch, tmp_path):
    monkeypatch.setenv("HF_TOKEN", "hf_made_up")
    hub.first_answers = [(401, {}), (302, {"Location": f"{other.url}/file"})]
    assert get(hub.url) == DATA
    (tmp_path / "file").unlink()
    other.first_answers = [(401, {})]
    with pytest.raises(ModelError, match="401"):
        get(other.url)
    assert tokens(hub, other) == [None, "Bearer hf_made_up", None, None]


def test_a_refusal_names_the_token(hub, get):
    hub.first_answers = [(401, {})]
    with pytest.raises(ModelError, match=r"401.*HF_TOKEN"):
        get(hub.url)


def test_a_rate_limit_is_waited_out_and_the_partial_file_is_kept(hub, get, tmp_path):
    (tmp_path / "file").write_bytes(DATA[:4])
    hub.first_answers = [(429, {"Retry-After": "0"})]
    assert get(hub.url) == DATA
    assert [headers["Range"] for _, headers in hub.requests] == ["bytes=4-"] * 2


def test_a_certificate_must_be_trusted(hub, get, tmp_path, monkeypatch):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    days = datetime(2020, 1, 1), datetime(2120, 1, 1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, *days)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    (pem := tmp_path / "own.pem").write_bytes(
        certificate.public_bytes(Encoding.PEM)
        + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    )
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(pem)
    server = Files({"file": DATA})
    server.socket = context.wrap_socket(server.socket, server_side=True)
    with running(server):
        with pytest.raises(ModelError, match="certificate"):
            get(f"https://localhost:{server.server_port}")
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        close_session()
        try:
            assert get(f"https://localhost:{server.server_port}") == DATA
        finally:
            close_session()
