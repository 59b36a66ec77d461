import pytest
from network import serving

from ownhand.models import catalogue


@pytest.fixture
def new_window(open_window, wait):
    window = open_window()
    wait(window.welcome.isVisible)
    return window


@pytest.mark.parametrize(
    ("job", "gone"), [("anonymize", "nightshift@example.org"), ("rewrite", "I do not think")]
)
def test_an_example_ends_in_a_review_with_no_download(no_models, new_window, wait, job, gone):
    new_window.welcome.buttons[job].click()
    wait(new_window.review.isVisible)
    assert gone in new_window.editor.text() and new_window.profiles.profile.startswith("Made up")
    new_window.review.apply_button.click()
    assert gone not in new_window.editor.text()


def test_the_dialect_example_suggests_with_no_download(no_models, new_window, wait):
    new_window.welcome.buttons["suggest"].click()
    wait(lambda: new_window.editor.ghost.startswith("kettle on"))


def test_an_example_keeps_what_was_typed_and_the_welcome_comes_once(new_window, open_window, wait):
    new_window.editor.insertPlainText("my own words")
    key = new_window.drafts.autosave.draft.key
    new_window.welcome.buttons["suggest"].click()
    wait(lambda: "dreich" in new_window.editor.text() and new_window.drafts.autosave.is_saved)
    assert new_window.worker.vault.open(None).store.drafts.load(key).text == "my own words"
    new_window.close()
    again = open_window()
    wait(again.profiles.samples.count)
    assert not again.welcome.isVisible()


def test_one_click_starts_the_downloads_and_a_failure_is_told(
    no_models, new_window, wait, monkeypatch
):
    (no_models / "parser").mkdir(parents=True)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with serving({}) as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        new_window.models_notice.offer_button.click()
        size = sum(model.size for model in catalogue.essentials()[1:]) / 1e6
        assert new_window.models.status_button.text() == f"Models: {size:.0f} MB to go"
        wait(lambda: not new_window.models.status_button.isVisible())
    assert "Could not download" in new_window.models_notice.message.text()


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
        assert all(worker._thread.isFinished() for worker in new_window.workers)
    assert partial.read_bytes() == bytes(10) and catalogue.locate(model) is None
