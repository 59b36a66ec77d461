import html
import json

import pytest
from files import mail, mailbox, odt, pdf, reddit_comments, table, zipped
from hypothesis import given, settings
from hypothesis import strategies as st

from ownhand.importers.cleaning import CleanedText
from ownhand.importers.harvest import Reason
from ownhand.text.edits import Span

# Enough English to pass as it, and the characters that formats treat specially.
_PIECES = [
    "the",
    "And",
    "it’s",
    "WHAT",
    "café",
    '"so"',
    "a,b",
    ";",
    "…",
    "x&y",
    "<3",
    "\\",
    "{",
    "€",
]
lines = st.lists(st.tuples(st.sampled_from([" ", "  "]), st.sampled_from(_PIECES)), max_size=6).map(
    lambda pieces: "this and that" + "".join(gap + word for gap, word in pieces)
)
posts = st.lists(st.lists(lines, min_size=1, max_size=3).map("\n".join), min_size=1, unique=True)


def as_json(value):
    return json.dumps(value, ensure_ascii=False, indent=1)


def toot(text):
    return {"type": "Create", "object": {"content": html.escape(text).replace("\n", "<br>")}}


LAYOUTS = {
    "reddit": reddit_comments,
    "semicolons": lambda texts: table([("ID", "Text"), *enumerate(texts)], delimiter=";"),
    "jsonl": lambda texts: "\n".join(json.dumps({"text": text}) for text in texts),
    "x": lambda texts: (
        "window.YTD.tweets.part0 = "
        + as_json([{"tweet": {"full_text": html.escape(text, quote=False)}} for text in texts])
    ),
    "mastodon": lambda texts: as_json({"orderedItems": [toot(text) for text in texts]}),
    "telegram": lambda texts: as_json({"messages": [{"from": "Ana", "text": [t]} for t in texts]}),
    "discord": lambda texts: as_json([{"ID": 1, "Contents": text} for text in texts]),
    "whatsapp": lambda texts: "".join(f"25/03/2024, 18:02 - Ana: {text}\n" for text in texts),
    "mbox": lambda texts: mailbox(map(mail, texts)),
}
encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
line_ends = st.sampled_from(["\n", "\r\n", "\r"])


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=25)
@given(texts=posts, encoding=encodings, line_end=line_ends)
def test_posts_come_back_exactly_however_the_file_was_saved(
    read, layout, texts, encoding, line_end
):
    assert read(LAYOUTS[layout](texts).replace("\n", line_end).encode(encoding)).texts == texts


TEXTS = ["the first one,\nin two lines", "and the second"]
WHOLE = {
    **{name: layout(TEXTS).encode() for name, layout in LAYOUTS.items()},
    "zip": zipped({"a.txt": TEXTS[0], "b.csv": reddit_comments(TEXTS)}),
    "odt": odt("<text:p>some <text:s/>text</text:p>"),
    "pdf": pdf([TEXTS[1:]]),
    "rtf": rb"{\rtf1\ansi\ansicpg1252\uc1 caf\'e9 \u-10179?\u-8704? {\deleted no}\par}",
    "html": b'<html><meta charset="cp1252"><p>some<br>text</p></html>',
}


@pytest.mark.parametrize("layout", WHOLE)
@settings(max_examples=40)
@given(data=st.data())
def test_damage_anywhere_gives_samples_or_a_named_refusal(read, layout, data):
    whole = WHOLE[layout]
    start = data.draw(st.integers(0, len(whole)))
    rest = whole[start + data.draw(st.sampled_from([0, 1, 5, len(whole)])) :]
    harvest = read(whole[:start] + data.draw(st.binary(max_size=4)) + rest, "damaged").harvest
    assert all("damaged" in problem for problem in harvest.problems)
    assert harvest.kept or harvest.problems or harvest.notes or harvest.needs_speaker
    assert all(item.text.encode() and item.text == item.text.strip() for item in harvest.kept)


_KEYS = ["messages", "text", "from", "orderedItems", "object", "content", "type", "tweet", "date"]
shapes = st.recursive(
    st.sampled_from([None, 1, 1e308, True, "", "Announce", "some of my words"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(_KEYS), inner, max_size=3)
    ),
    max_leaves=12,
)


@given(shapes)
def test_json_of_any_shape_gives_only_text_that_was_in_it(read, value):
    harvest = read(json.dumps({"messages": value, "object": [value]}), "a.json").harvest
    assert all(
        not item.text.replace("some of my words", "").replace("Announce", "")
        for item in harvest.kept
    )


@given(st.text("ab😀. \n", max_size=30), st.sets(st.integers(0, 30), min_size=2, max_size=6))
def test_a_cut_takes_its_span_and_nothing_else_but_blank_space(text, places):
    edges = sorted(min(place, len(text)) for place in places)
    spans = [Span(*pair) for pair in zip(edges[::2], edges[1::2], strict=False)]
    cleaned = CleanedText(text)
    cleaned.cut_spans((span, Reason.QUOTE) for span in spans)
    outside = "".join(
        c for at, c in enumerate(text) if not any(s.start <= at < s.end for s in spans)
    )
    assert "".join(cleaned.text.split()) == "".join(outside.split())
    assert [cut for cut, _ in cleaned.removed] == [span.of(text) for span in spans]
    assert "  " in text or "  " not in cleaned.text
