import pytest

from ownhand import InputError
from ownhand.text.decoding import MOST_BYTES, decode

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
