import os
import zipfile
from threading import Event

import pytest
from files import mail, odt, pdf, reddit_comments, zipped

from ownhand import Cancelled
from ownhand.importers import limits
from ownhand.importers.harvest import Reason
from ownhand.importers.reading import read_paths
from ownhand.progress import watched

GERMAN = "Der Vermieter hat die Heizung immer noch nicht repariert."
DEEP = limits.MOST_NESTING + 1


def locked_zip():
    data = bytearray(zipped({"a.txt": "secret"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


def nested_zip(depth):
    return zipped({"inner.zip": nested_zip(depth - 1)} if depth > 1 else {"a.txt": "Deep down."})


REFUSED = {
    "noise.txt": (bytes(range(256)), "binary"),
    "mixed.txt": ("a café ".encode() + b"\xe9", "not text in UTF-8"),
    "cut.zip": (zipped({"a.txt": "text"})[:-30], "cut short"),
    "cut.odt": (odt("<text:p>text</text:p>")[:300], "cut short"),
    "broken.odt": (odt("<text:p>text"), "damaged"),
    "cut.pdf": (pdf([["text"]])[:-40], "cut short"),
    "broken.pdf": (b"%PDF-1.7\nnothing\n%%EOF", "damaged"),
    "cut.rtf": (r"{\rtf1\ansi some text", "cut short"),
    "cut.json": ('[{"text": "one"}, {"text": "tw', "cut short"),
    "broken.jsonl": ('{"text": "one"}\n{text: two}\n{"text": "three"}', "line 2"),
    "fenced.json": ('```json\n[{"text": "one"}]\n```', "not valid JSON at line 1"),
    "cut.csv": ('id,text\n1,one\n2,"two, and', "line 3 is never closed"),
    "ragged.csv": ("id,text\n1,one\n2,two, and more\n3,three", "line 3 has more cells"),
    "cut.eml": (mail("--b\n\nsome", headers="Content-Type: multipart/mixed; boundary=b\n"), "cut"),
    "scan.pdf": (pdf([[], []]), "scan"),
    "locked.pdf": (pdf([["text"]], "secret"), "password"),
    "locked.zip": (locked_zip(), "password"),
    "locked.odt": (odt("", manifest="<encryption-data/>"), "password"),
    "locked.docx": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504), "password"),
    "old.doc": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504), "old Office format"),
    "export.tgz": (b"\x1f\x8b\x08\x00", "not a zip"),
    "odd.zip": (zipped({"a.txt": "text"}, zipfile.ZIP_BZIP2), "unusual method"),
    "deep.zip": (nested_zip(limits.MOST_ZIP_DEPTH + 1), "more than 4 zips"),
    "deep.json": ('{"a":' * DEEP * 2 + "1" + "}" * DEEP * 2, "nested"),
    "deeper.json": ("[" * 100_000, "nested"),
    "deep.html": ("<div>" * DEEP + "text", "nested"),
    "deeper.html": ("<div>" * 5000 + "text", "nested"),
    "deep.rtf": (r"{\rtf1" + "{" * DEEP + "}" * DEEP + "}", "nested"),
    "deep.odt": (odt("<text:p>" * 300 + "</text:p>" * 300), "nested"),
    "messages.html": ('<html><div class="message default clearfix">hi</div>', "as JSON"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_file_and_the_cause_and_the_rest_is_read(read, name):
    content, cause = REFUSED[name]
    result = read({name: content, "z.txt": "A good one."})
    assert name in result.problem and cause in result.problem
    assert [item.text for item in result.harvest.kept] == ["A good one."]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("photo.png", b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        ("run.py", "print('this is code')", "code"),
        ("votes.csv", "id,direction\n1,up", "none of its columns"),
        ("settings.json", '{"theme": "dark"}', "none of its fields"),
        ("book.xlsx", zipped({"[Content_Types].xml": "<a/>"}), "spreadsheet"),
        ("empty.txt", "", "empty"),
        ("de.txt", GERMAN, "English"),
    ],
)
def test_what_is_not_writing_is_an_error_only_when_named(read, name, content, cause):
    assert cause in read(content, name).problem
    result = read({name: content, ".hidden.txt": "Hidden.", "z.txt": "A good one."})
    assert result.texts == ["A good one."]
    assert [piece.source for piece in result.harvest.dropped] == [f"file/{name}"]


def test_a_folder_with_no_writing_says_so(read):
    assert "holds no writing" in read({"photo.png": b"\x89PNG\0"}).problem


def test_zips_within_the_limit_are_read(read):
    assert read(nested_zip(limits.MOST_ZIP_DEPTH)).texts == ["Deep down."]


def test_a_zip_may_not_expand_without_bound(read, monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 0)
    result = read(zipped({"big.txt": "a " * 2_000_000, "small.txt": "A good one."}))
    assert "big.txt: it expands" in result.problem
    assert len(result.harvest.kept) == 1


def test_odd_paths(tmp_path):
    os.mkfifo(tmp_path / "pipe.txt")
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / os.fsdecode(b"caf\xe9.txt")).write_text("A good one.")
    with (tmp_path / "huge.csv").open("w") as huge:
        huge.write("id,text\n" * 10_000)
        huge.truncate(limits.MOST_FILE_BYTES + 1)
    harvest = read_paths([tmp_path / "gone.txt", tmp_path])
    causes = ["gone.txt: No such", "huge.csv: it is larger than 500 MB", "pipe.txt: it is not an"]
    assert all(cause in problem for cause, problem in zip(causes, harvest.problems, strict=True))
    assert [item.source for item in harvest.kept] == [f"{tmp_path.name}/caf\ufffd.txt"]


def test_other_languages_are_dropped_post_by_post(read):
    result = read(reddit_comments([GERMAN, "lol ok"]))
    assert (result.texts, result.dropped(Reason.LANGUAGE)) == (["lol ok"], [GERMAN])


def test_one_big_file_shows_progress_and_can_be_cancelled(tmp_path):
    (tmp_path / "a.csv").write_text(reddit_comments([f"post {n}" for n in range(50)]))
    shares, cancel = [], Event()
    read_paths([tmp_path], shares.append)
    assert shares == sorted(shares) and len(set(shares)) > 40
    with (
        pytest.raises(Cancelled),
        watched(lambda done: done > 0.5 and cancel.set(), cancel) as checkpoint,
    ):
        read_paths([tmp_path], checkpoint)
