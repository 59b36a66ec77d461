import pytest
from hypothesis import given
from hypothesis import strategies as st

from ownhand import InputError
from ownhand.text.decoding import MOST_BYTES, decode, decode_bytes

TEXT = "It’s a café – “nice”.\r\nSecond line.\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_usual_encoding_gives_the_same_text(encoding):
    assert decode(TEXT.encode(encoding), "a.txt") == TEXT


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not text"),
        (b"%PDF-1.7 and so on", "document"),
        ("café and more ".encode() + b"\xe9", "not text"),
        (b"a" * (MOST_BYTES + 1), "larger"),
    ],
    ids=["image", "pdf", "mixed encodings", "huge"],
)
def test_a_refusal_names_the_file_and_the_cause(data, cause):
    with pytest.raises(InputError, match=f"a.txt.*{cause}"):
        decode(data, "a.txt")


@given(
    st.text(" aé’§→€😀\u200e\n", min_size=1, max_size=8),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_the_shortest_text_is_read_right_and_can_be_saved_as_it_was(text, encoding):
    decoded = decode_bytes(data := text.encode(encoding))
    assert decoded.text == text
    assert decoded.mark + text.encode(decoded.encoding) == data


@pytest.mark.parametrize(
    ("text", "encoding", "label"),
    [
        ("Привет, Ben", "koi8-r", "KOI8-R"),
        ("in Łódź", "iso-8859-2", "iso-8859-2"),
        ("hello 世界", "iso-2022-jp", "ISO-2022-JP"),
        ("it’s", "cp1252", "iso-8859-1"),
        ("it’s", "utf-8", "us-ascii"),
        ("it’s", "utf-8", "windows-1252"),
        ("it’s", "utf-8", "no-such-thing"),
        ("it’s", "utf-16", "iso-8859-2"),
    ],
)
def test_a_label_counts_unless_it_is_often_wrong(text, encoding, label):
    assert decode_bytes(text.encode(encoding), label).text == text
