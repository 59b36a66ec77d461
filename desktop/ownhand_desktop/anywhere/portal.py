"""Asks the desktop's GlobalShortcuts portal for keys. The desktop may let the user pick others."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

from jeepney import DBusAddress, HeaderFields, MatchRule, MessageType, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from PySide6.QtCore import QSocketNotifier

from ownhand.errors import OwnhandError
from ownhand_desktop.anywhere.chords import Chords, Listener
from ownhand_desktop.instance import QUICK, REVIEW

_NAME, _PATH = "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop"
_SHORTCUTS = DBusAddress(_PATH, _NAME, "org.freedesktop.portal.GlobalShortcuts")
_REGISTRY = DBusAddress(_PATH, _NAME, "org.freedesktop.host.portal.Registry")
_MODIFIERS = {"Shift": "SHIFT", "Ctrl": "CTRL", "Alt": "ALT", "Super": "LOGO"}
_ABOUT = {QUICK: "Anonymize the selection", REVIEW: "Review the selection in Ownhand"}
_REFUSED = "This desktop did not give Ownhand a key."


@contextmanager
def bound(chords: Chords, listener: Listener) -> Iterator[None]:
    """Nothing waits for an answer, since the desktop may first ask the user."""
    try:
        bus = open_dbus_connection()
    except (KeyError, OSError):
        raise OwnhandError(_REFUSED) from None
    shortcuts = [
        (wish, {"description": ("s", _ABOUT[wish]), "preferred_trigger": ("s", _trigger(chord))})
        for wish, chord in chords.items()
    ]

    def hear(message: Any) -> None:
        fields, body = message.header.fields, message.body
        if message.header.message_type is MessageType.error:
            # An older portal has no registry, and needs none.
            if fields[HeaderFields.reply_serial] != registering:
                listener.refused(_REFUSED)
        elif fields.get(HeaderFields.member) == "Activated" and body[1] in chords:
            listener.pressed(body[1], body[3].get("activation_token", ("s", ""))[1])
        elif fields.get(HeaderFields.member) == "Response":
            if body[0] == 0 and "session_handle" in body[1]:
                arguments = body[1]["session_handle"][1], shortcuts, "", _token("bind")
                bus.send(
                    new_method_call(_SHORTCUTS, "BindShortcuts", "oa(sa{sv})sa{sv}", arguments)
                )
            elif body[0] or not body[1].get("shortcuts", ("", []))[1]:
                listener.refused(_REFUSED)

    def read() -> None:
        try:
            with suppress(TimeoutError):
                while True:
                    hear(bus.receive(timeout=0))
        except OSError:
            notifier.setEnabled(False)
            listener.refused(_REFUSED)

    # Closing the connection ends the portal's session, and frees the keys.
    with closing(bus):
        notifier = QSocketNotifier(bus.sock.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(read)
        bus.send(message_bus.AddMatch(MatchRule(type="signal", sender=_NAME)))
        registering = next(bus.outgoing_serial)
        bus.send(new_method_call(_REGISTRY, "Register", "sa{sv}", ("ownhand", {})), registering)
        options = _token("create") | {"session_handle_token": ("s", "ownhand")}
        bus.send(new_method_call(_SHORTCUTS, "CreateSession", "a{sv}", (options,)))
        yield
        notifier.setEnabled(False)


def _token(name: str) -> dict[str, tuple[str, str]]:
    return {"handle_token": ("s", name)}


def _trigger(chord: tuple[str, ...]) -> str:
    return "+".join(_MODIFIERS.get(name, name.lower()) for name in chord)
