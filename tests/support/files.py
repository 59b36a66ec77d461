"""Builds files in the layouts that programs save."""

import csv
import io
import zipfile

from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, StreamObject

ODF = "urn:oasis:names:tc:opendocument:xmlns"
REDDIT_COMMENT = [
    "id",
    "permalink",
    "date",
    "ip",
    "subreddit",
    "gildings",
    "link",
    "parent",
    "body",
]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def table(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return buffer.getvalue()


def reddit_comments(bodies, **dialect):
    link = "https://www.reddit.com/r/cooking/comments/1a/soup/"
    rows = [
        [
            f"k{n}",
            f"{link}k{n}/",
            "2024-03-05 18:02:11 UTC",
            "192.0.2.7",
            "cooking",
            0,
            link,
            "",
            body,
        ]
        for n, body in enumerate(bodies)
    ]
    return table([REDDIT_COMMENT, *rows], **dialect)


def mail(body, sender="Ana Ruiz <ana@example.org>", subject="Re: plans", headers=""):
    return (
        f"From: {sender}\nTo: ben@example.org\nSubject: {subject}\n"
        f"Date: Tue, 5 Mar 2024 09:15:00 +0100\n{headers}\n{body}\n"
    )


def mailbox(mails):
    return "".join(f"From 1792@xxx Tue Mar 05 08:15:00 +0000 2024\n{one}\n" for one in mails)


def odt(body, styles="", manifest="", creator=""):
    names = " ".join(f'xmlns:{name}="{ODF}:{name}:1.0"' for name in ("office", "text", "style"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "META-INF/manifest.xml": f"<manifest>{manifest}</manifest>",
            "meta.xml": f"<meta><initial-creator>{creator}</initial-creator></meta>",
            "content.xml": f'<?xml version="1.0"?>\n<office:document-content {names} '
            'xmlns:dc="http://purl.org/dc/elements/1.1/">'
            f"<office:automatic-styles>{styles}</office:automatic-styles>\n"
            f"<office:body><office:text>{body}</office:text></office:body>"
            "</office:document-content>",
        }
    )


def word(body, creator="", **parts):
    """`parts` are the other files of `word/`, such as `footnotes`."""
    names = (
        'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
        'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" '
        'xmlns:w16se="http://schemas.microsoft.com/office/word/2015/wordml/symex"'
    )
    files = {"document": f"<w:body>{body}</w:body>", **parts}
    return zipped(
        {f"word/{name}.xml": f"<w:{name} {names}>{xml}</w:{name}>" for name, xml in files.items()}
        | {"docProps/core.xml": f"<core><creator>{creator}</creator></core>"}
    )


def pdf(pages, password=None):
    """Each page is a list of lines. One with none is a grey box, as a scan is a picture."""

    def names(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    kinds = {
        "Type": "Font",
        "Subtype": "Type1",
        "BaseFont": "Courier",
        "Encoding": "WinAnsiEncoding",
    }
    font = names(**{key: NameObject(f"/{value}") for key, value in kinds.items()})
    writer = PdfWriter()
    for lines in pages:
        page = writer.add_blank_page(595, 842)
        page[NameObject("/Resources")] = names(Font=names(F1=font))
        shown = " ".join(f"<{line.encode('cp1252').hex()}> Tj T*" for line in lines)
        content = StreamObject()
        drawn = f"BT /F1 11 Tf 14 TL 60 780 Td {shown} ET" if lines else ".5 g 0 0 595 842 re f"
        content.set_data(drawn.encode())
        page.replace_contents(content)
    if password is not None:
        writer.encrypt(password, "the owner's", algorithm="AES-128")
    buffer = io.BytesIO()
    writer.write(buffer)
    return buffer.getvalue()
