import pytest
from network import serving
from windows import message

from ownhand.models import catalogue
from ownhand_desktop.models_dialog import size_text


@pytest.fixture
def new_window(open_window, wait):
    window = open_window()
    wait(window.welcome.isVisible)
    return window


@pytest.mark.parametrize(
    ("job", "gone"), [("anonymize", "nightshift@example.org"), ("rewrite", "I do not think")]
)
def test_an_example_ends_in_a_review_with_no_further_download(
    only_the_tagger, new_window, wait, job, gone
):
    new_window.welcome.buttons[job].click()
    session = new_window.session
    wait(lambda: session.reviewing.review and not session.runner.is_running)
    assert gone in session.reviewing.review.post.original and session.profile.startswith("Made up")
    assert gone not in new_window.page.editor.text()


def test_the_dialect_example_suggests_with_no_download(no_models, new_window, wait):
    new_window.welcome.buttons["suggest"].click()
    wait(lambda: new_window.page.editor.ghost.startswith("kettle on"))


def test_an_example_keeps_what_was_typed_and_the_welcome_comes_once(new_window, open_window, wait):
    new_window.page.editor.insertPlainText("my own words")
    key = new_window.session.autosave.draft.key
    new_window.welcome.buttons["suggest"].click()
    wait(lambda: "dreich" in new_window.page.editor.text() and new_window.session.autosave.is_saved)
    assert (
        new_window.session.workers.store.backend.library().store.drafts.load(key).text
        == "my own words"
    )
    new_window.close()
    again = open_window()
    wait(lambda: again.session.profiles.samples)
    assert not again.welcome.isVisible()


def test_the_first_run_offers_the_rewriter_with_its_size(no_models, open_window, monkeypatch):
    monkeypatch.delenv("OWNHAND_REWRITER")
    window = open_window()
    assert "Without the rewriter" in message(window) and "download of 3.1 GB," in message(window)
    whole = sum(model.size for model in catalogue.essentials()) / 1e9
    assert window.message_bar.answers[0].text() == f"Download {whole:.1f} GB"


def test_one_click_starts_the_downloads_and_a_failure_is_told(
    no_models, new_window, wait, monkeypatch
):
    (no_models / "parser").mkdir(parents=True)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving({}) as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        new_window.message_bar.answers[0].click()
        size = sum(model.size for model in catalogue.essentials()[1:])
        assert new_window.models.status_button.text() == f"Models: {size_text(size)} to go"
        wait(lambda: not new_window.models.status_button.isVisible())
    assert "Could not download" in message(new_window)


def test_quitting_does_not_wait_for_a_stalled_download_and_keeps_what_came(
    no_models, new_window, wait, monkeypatch
):
    model = catalogue.lookup("suggest")
    name, (size, _) = next(iter(model.files.items()))
    partial = no_models / "suggest.partial" / name
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "600")
    with serving({name: bytes(size)}) as server:
        server.breaks_off_after = 10
        server.hangs_up.clear()
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        new_window.models.rows["suggest"].download_button.click()
        wait(lambda: partial.exists() and partial.stat().st_size)
        assert new_window.close()
        assert all(worker._thread.isFinished() for worker in new_window.session.workers.all)
    assert partial.read_bytes() == bytes(10) and catalogue.locate(model) is None
