"""What the client of the user's own server refuses. Only stubs on this computer are reached."""

import pytest
from servers import CHAT, stub

from ownhand import Cancelled, InputError, ModelError
from ownhand.models.server import Server

SECRET = "Dana took the money."


@pytest.fixture
def own():
    with stub() as server:
        yield server


def ask(server, pause=lambda: None):
    return server.answer("Reword it.", SECRET, 20, 1, pause)


@pytest.mark.parametrize(
    "address",
    ["localhost:11434", "http://LOCALHOST:1234/v1/", " 127.0.0.2:80 ", "http://[::1]:8080"],
)
def test_an_address_on_this_computer_is_accepted(address):
    assert Server(address).address == address


@pytest.mark.parametrize(
    "address",
    [
        "",
        "http://192.0.2.7:11434",
        "http://0.0.0.0:11434",
        "http://[2001:db8::1]:80",
        "http://example.org",
        "http://localhost.example.org",
        "http://127.0.0.1.example.org",
        "http://localhost@example.org",
        "http://me:word@localhost:80",
        "http://localhost:port",
        "http://localhost:99999",
        "http://localhost:80/forward/example.org",
        "https://localhost:443",
    ],
)
def test_any_other_address_is_refused_before_a_connection(address):
    with pytest.raises(InputError, match="must be on this computer"):
        Server(address)


def test_it_answers_without_its_thoughts_and_around_any_proxy(own, monkeypatch):
    own.reply = "<think>Hm.</think>\nThe money went to Dana."
    with stub() as proxy:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        for model in (None, "big", "big:latest"):
            assert ask(Server(own.url, model)) == ("big:latest", "The money went to Dana.")
    assert SECRET in own.read and not proxy.paths


@pytest.mark.parametrize("path", ["/v1/models", "/api/tags", CHAT])
def test_a_redirect_is_not_followed(own, path):
    with stub() as other, pytest.raises(ModelError, match="redirect"):
        own.odd[path] = 307, {"Location": other.url + path}, ""
        ask(Server(own.url))
    assert not other.paths


@pytest.mark.parametrize("model", ["gemma4:cloud", "gpt-oss:120b-cloud", "big:CLOUD "])
def test_a_cloud_model_is_refused_by_its_name(model):
    with pytest.raises(InputError, match="runs in a cloud"):
        Server("localhost:11434", model)


def test_a_cloud_model_under_another_name_gets_no_text(own):
    own.models |= {"mine:latest": {"remote_host": "https://example.org"}, "far:cloud": {}}
    assert Server(own.url).models() == {
        "big:latest": True,
        "mine:latest": False,
        "far:cloud": False,
    }
    for model, cause in (("mine", "runs in a cloud"), ("MINE", "has no model")):
        with pytest.raises(ModelError, match=cause):
            ask(Server(own.url, model))
    assert not own.chats
    server = Server(own.url, "big")
    ask(server)
    own.models["big:latest"] = own.models["mine:latest"]
    with pytest.raises(ModelError, match="runs in a cloud"):
        ask(server)
    assert len(own.chats) == 1


def test_text_is_sent_if_ollamas_list_is_absent_but_not_if_it_fails(own):
    for absent in ((404, {}, ""), (200, {}, '{"error": "Unexpected endpoint"}')):
        own.odd["/api/tags"] = absent
        assert ask(Server(own.url))
    own.odd["/api/tags"] = 500, {}, ""
    with pytest.raises(ModelError, match="500"):
        ask(Server(own.url))
    assert len(own.chats) == 2


def test_among_several_models_one_must_be_named(own):
    own.models["small"] = {}
    with pytest.raises(ModelError, match=r"Name a model.*big:latest, small"):
        ask(Server(own.url))


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (400, SECRET, "status 400"),
        (200, f"<html>{SECRET}", "not OpenAI-compatible"),
        (200, '{"choices": []}', "not OpenAI-compatible"),
        (200, '{"choices": [{"message": {"content": 7}}]}', "not OpenAI-compatible"),
        (200, '{"choices": [{"message": {"content": "<think>Well"}}]}', "wrote nothing"),
    ],
)
def test_a_bad_answer_is_named_and_not_quoted(own, status, body, cause):
    own.odd[CHAT] = status, {}, body
    with pytest.raises(ModelError, match=cause) as caught:
        ask(Server(own.url))
    assert "Dana" not in str(caught.value)


def test_a_stall_ends_by_patience_or_by_cancelling(own):
    def cancel():
        if len(own.chats) == 1:
            raise Cancelled

    own.goes_on.clear()
    with pytest.raises(Cancelled):
        ask(Server(own.url, patience=3600), cancel)
    with pytest.raises(ModelError, match=r"no answer in 0\.3 seconds"):
        ask(Server(own.url, patience=0.3))


def test_a_server_that_is_off_is_named():
    with stub() as gone:
        pass
    with pytest.raises(ModelError, match=f"Nothing answers at {gone.url}"):
        ask(Server(gone.url))
