import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QMessageBox
from windows import agree, copied, message
from writers import CASUAL_POST

from ownhand.library import Library
from ownhand_desktop.instance import QUICK, TOKEN_VARIABLE

POST = f"{CASUAL_POST}. mail jo@example.org"


def opened(window, wait, text):
    QApplication.clipboard().setText(text)
    window.anywhere.grant(QUICK)
    quick = window.anywhere.quick
    wait(quick.copy_button.isEnabled)
    return quick


def test_enter_copies_the_result_and_the_earlier_draft_comes_back(window, wait, qtbot):
    window.page.editor.insertPlainText("what was open")
    QApplication.clipboard().setText(POST)
    window.anywhere.grant(QUICK)
    quick = window.anywhere.quick
    qtbot.keyClick(quick, Qt.Key.Key_Return)
    assert quick.isVisible() and copied() == POST  # There is no result yet.
    wait(quick.copy_button.isEnabled)
    result = quick.text.text()
    assert window.session.is_private and "risk" in quick.verdict.level.text().lower()
    qtbot.keyClick(quick, Qt.Key.Key_Return)
    assert copied() == result and "landlord" in result and "jo@example" not in result
    wait(lambda: window.page.editor.text() == "what was open")
    assert window.anywhere.quick is None
    with closing(Library()) as library:
        assert [draft.text for draft in library.store.drafts.openings()] == ["what was open"]


def test_with_a_detail_left_enter_opens_the_review_and_copies_nothing(window, wait, qtbot):
    quick = opened(window, wait, POST)
    window.page.editor.appendPlainText("or ring 020 7946 0958")
    wait(lambda: "7946" in quick.note.text() and "Replace or drop" in quick.review_button.text())
    qtbot.keyClick(quick, Qt.Key.Key_Return)
    assert window.anywhere.quick is None and copied() == POST
    assert window.session.is_private and window.session.reviewing.review


def test_with_no_text_it_names_the_key_and_offers_no_review(window, monkeypatch):
    monkeypatch.setattr("ownhand_desktop.anywhere.keys._bound", lambda *_: ExitStack())
    window.session.choices["key"] = "Ctrl+Alt+Y"
    window.anywhere.grant(QUICK)
    quick = window.anywhere.quick
    assert "Ctrl+Alt+Y" in quick.text.placeholderText() and not quick.review_button.isEnabled()


def test_it_can_turn_to_the_clipboard(window, wait):
    quick = opened(window, wait, POST)
    QApplication.clipboard().setText("the kettle is broken")
    quick.switch_button.click()
    wait(lambda: "kettle" in quick.text.text() and "the clipboard" in quick.origin.text())


def test_it_asks_before_a_private_draft_is_lost(window, wait, shown):
    window.drafts.private_action.trigger()
    window.page.editor.insertPlainText("only here")
    QApplication.clipboard().setText(POST)
    window.anywhere.grant(QUICK)
    quick = window.anywhere.quick
    shown(quick, QMessageBox).defaultButton().click()
    assert quick.text.text() == "" and not quick.copy_button.isEnabled()
    quick.reject()
    assert window.page.editor.text() == "only here"


def test_the_close_button_leaves_it_in_the_tray_without_its_private_draft(window, wait):
    window.session.choices["tray"] = "on"
    window.drafts.private_action.trigger()
    window.page.editor.insertPlainText("only here")
    QApplication.sendEvent(window.windowHandle(), QCloseEvent())
    agree(window)
    assert not window.isVisible() and window.page.editor.text() == ""
    assert "jo@example" not in opened(window, wait, POST).text.text()
    assert not window.isVisible()


def started(stack, *command, **options):
    process = stack.enter_context(
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)
    )
    stack.callback(process.terminate)
    return process


@pytest.mark.skipif(not shutil.which("dbus-daemon"), reason="needs dbus")
def test_the_portal_is_asked_for_the_keys_and_its_token_is_used(
    window, wait, monkeypatch, tmp_path
):
    from jeepney import DBusAddress, HeaderFields, message_bus, new_error, new_signal
    from jeepney.io.blocking import open_dbus_connection

    def next_call(member):
        def is_called():
            with suppress(TimeoutError):
                calls.append(portal.receive(timeout=0))
            return calls and calls[-1].header.fields.get(HeaderFields.member) == member

        calls = []
        wait(is_called)
        return calls[-1]

    def signal(interface, *content):
        source = DBusAddress("/portal", interface=f"org.freedesktop.portal.{interface}")
        portal.send(new_signal(source, *content))

    with ExitStack() as stack:
        address = f"unix:path={tmp_path}/bus"
        daemon = started(
            stack, "dbus-daemon", "--session", f"--address={address}", "--print-address"
        )
        daemon.stdout.readline()
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address)
        monkeypatch.setenv(TOKEN_VARIABLE, "")
        portal = stack.enter_context(open_dbus_connection())
        portal.send_and_get_reply(message_bus.RequestName("org.freedesktop.portal.Desktop"))
        window.session.choices["key"] = "Super+Alt+A"
        portal.send(new_error(next_call("Register"), "org.freedesktop.DBus.Error.UnknownMethod"))
        next_call("CreateSession")
        signal("Request", "Response", "ua{sv}", (0, {"session_handle": ("s", "/session")}))
        session, shortcuts, *_ = next_call("BindShortcuts").body
        assert {wish: about["preferred_trigger"][1] for wish, about in shortcuts} == {
            "quick": "LOGO+ALT+a",
            "review": "SHIFT+LOGO+ALT+a",
        }
        pressed = session, "quick", 0, {"activation_token": ("s", "a token")}
        signal("GlobalShortcuts", "Activated", "osta{sv}", pressed)
        wait(lambda: window.anywhere.quick)
        assert os.environ[TOKEN_VARIABLE] == "a token" and not window.anywhere.keys.problem
        signal("Request", "Response", "ua{sv}", (1, {}))
        wait(lambda: "did not give Ownhand a key" in message(window))


OTHER_APPLICATION = """
import sys
import time
from pathlib import Path
from PySide6.QtWidgets import QApplication, QPlainTextEdit
application, box = QApplication([]), QPlainTextEdit(sys.argv[1], windowTitle="Forum")
box.textChanged.connect(lambda: Path(sys.argv[2]).write_text(box.toPlainText(), "utf-8"))
box.show()
application.exec()
"""


@pytest.mark.skipif(
    not all(map(shutil.which, ("Xvfb", "openbox", "xdotool"))), reason="needs an X11 desktop"
)
@pytest.mark.models
def test_two_keys_lead_from_another_x11_application_to_a_copied_post(
    stored, home, wait, tmp_path, tmp_path_factory
):
    def xdotool(*words):
        return subprocess.run(["xdotool", *words], env=env, capture_output=True, text=True).stdout

    def front():
        return xdotool("getactivewindow", "getwindowname").strip()

    def comes_forward(title, key=None):
        """A key is pressed until it takes, since nothing outside the app tells when it is ready."""
        for _ in range(120):
            if key:
                xdotool("key", key)
            time.sleep(1)
            if front() == title:
                return
        raise AssertionError(f"{front()} is in front, and not {title}")

    (home / "window.ini").write_text("[General]\nkey=Ctrl+Alt+A\ntray=on\neffort=quick\n")
    pasted = tmp_path / "pasted.txt"
    with ExitStack() as stack:
        display = started(stack, "Xvfb", "-noreset", "-displayfd", "1").stdout.readline().strip()
        env = {name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"}
        env |= {
            "DISPLAY": f":{display}",
            "QT_QPA_PLATFORM": "xcb",
            "XDG_CONFIG_HOME": str(tmp_path),
        }
        env["XDG_RUNTIME_DIR"] = str(tmp_path_factory.mktemp("r"))
        started(stack, "openbox", env=env)
        app = started(stack, sys.executable, "-m", "ownhand_desktop", env=env)
        comes_forward("Ownhand")
        started(stack, sys.executable, "-c", OTHER_APPLICATION, POST, pasted, env=env)
        comes_forward("Forum")
        xdotool("key", "ctrl+a", "Num_Lock", "ctrl+alt+a")
        comes_forward("Ownhand: anonymize")
        comes_forward("Forum", key="Return")
        xdotool("key", "ctrl+v")
        wait(lambda: pasted.exists() and "landlord" in pasted.read_text("utf-8"))
        assert "jo@example" not in pasted.read_text("utf-8")
        xdotool("key", "ctrl+a", "ctrl+alt+shift+a")
        comes_forward("Ownhand")
        xdotool("key", "alt+F4")
        comes_forward("Forum")
        started(stack, sys.executable, "-m", "ownhand_desktop", env=env)
        comes_forward("Ownhand")
        xdotool("key", "ctrl+q")
        assert app.wait(90) == 0
