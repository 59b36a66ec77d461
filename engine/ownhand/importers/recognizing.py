"""Chooses a file's reader by its content. A name only settles what the content leaves open."""

from collections.abc import Iterator, Mapping

from ownhand.importers.file import File, NotWriting, Refusal
from ownhand.importers.formats import (
    csv,
    docx,
    eml,
    html,
    json,
    markdown,
    mbox,
    odt,
    pdf,
    rtf,
    transcript,
    txt,
    whatsapp,
    wordpress,
    x,
)
from ownhand.importers.harvest import Found
from ownhand.text.decoding import EXPORT_SIGNATURE, NOT_TEXT, is_binary
from ownhand_resources import words

Reading = Iterator[Found | None]
"""None is a pause, from a reader that has nothing to give yet."""

_TEXT_FORMATS = (x, wordpress, mbox, eml, whatsapp, json, html, csv, transcript)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_ARCHIVES = (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ")
_SAVE_AS = "Save it as docx, odt, CSV or plain text"


def read_file(file: File) -> Reading:
    if file.head.startswith(EXPORT_SIGNATURE + b"\n{"):
        raise Refusal("it is an exported profile. Import it as one (`ownhand profile import`)")
    if pdf.recognizes(file):
        return pdf.read(file)
    if rtf.recognizes(file):
        return rtf.read(file)
    if file.head.startswith(_OLD_OFFICE):
        if file.suffix == ".docx" or "EncryptedPackage".encode("utf-16-le") in file.head:
            raise Refusal("it is protected by a password. Save a copy without one")
        raise Refusal(f"it is in an old Office format, or protected by a password. {_SAVE_AS}")
    if file.head.startswith(_OTHER_ARCHIVES):
        raise Refusal("it is an archive, but not a zip. Unpack it, and add the folder")
    # A mail may hold an attachment as raw bytes.
    if is_binary(file.start) and not (mbox.recognizes(file) or eml.recognizes(file)):
        is_expected = file.suffix in words("importing", "writing_suffixes")
        raise (Refusal if is_expected else NotWriting)(f"it is binary: {NOT_TEXT}")
    if file.suffix in (
        ".docx",
        ".odt",
        ".pdf",
        ".zip",
    ) and not file.decoded_head.encoding.startswith("utf"):
        raise Refusal("it is damaged")
    for module in _TEXT_FORMATS:
        if module.recognizes(file):
            reading: Reading = module.read(file)
            return reading
    if file.suffix in words("importing", "code_suffixes") or file.start.startswith(
        ("<?xml", "#!/")
    ):
        raise NotWriting("it is code or data, not writing")
    return markdown.read(file) if markdown.recognizes(file) else txt.read(file)


def read_package(file: File, parts: Mapping[str, File]) -> Reading | None:
    """None for a zip that is a folder of files, and not one document."""
    if docx.recognizes(parts):
        return docx.read(file, parts)
    if odt.recognizes(parts):
        return odt.read(file, parts)
    if "encrypted-package" in parts:
        raise Refusal("it is protected by a password. Save a copy without one")
    if "[Content_Types].xml" in parts or "mimetype" in parts:
        raise NotWriting(f"it is a spreadsheet, a book or slides. {_SAVE_AS}")
    return None
