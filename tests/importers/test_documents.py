import io

import docx
import pytest
from docx.oxml import parse_xml
from files import odt, pdf

from ownhand.importers.harvest import Reason

TYPED = "it’s  fine 😀 , REALLY\t(i think)...\n\n  and so on"
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a"])
def test_text_stays_as_typed(read, name):
    assert read(f"\n{TYPED}\n", name).texts == [TYPED]


@pytest.mark.parametrize(
    "text",
    [
        "Hi Sam,\n\nthanks, it came today.\n\nLove, Ana",
        "    An indented paragraph is prose.\n\n\tSo is this one.",
        "i don`t know and i can`t say",
        ">.< that was bad\n>:( so bad\n>50 people came",
        "[Draft] What I did\n\n{not sure about this}",
        '["the best" of all] was what they said',
        "From the start I knew.\nTo: whoever reads this",
        "Note: this matters.\nTip: so does that.\nAlso: the rest.\nLast: the end.",
        "Dear diary\nShe sent this.\n[05/03/2024, 10:00:00] Ben: hi\nAnd then I left.",
        "05/03/2024, 10:00 - went to the shop\n06/03/2024, 11:00 - stayed home",
        "Message\n\nThe first thing is this.\nThe second thing is that.",
        "Well, text, time\nis what I lack, you know.",
    ],
)
def test_prose_is_not_taken_for_another_format(read, text):
    assert read(text, "a.txt").texts == [text.strip()]


def test_markdown(read):
    result = read(
        "---\ntitle: Soup\ndate: 2024-03-05\n---\n# Soup\n\nI *love* it.  Run `make`, then eat."
        "\n\n> Their words\nwhich run on\n\n```sh\nrm -r pot\n\n> not a quote\n```\n\n    x = 1\n\n"
        "- one\n\n    still my list\n<!-- todo -->"
    )
    assert result.texts == [
        "# Soup\n\nI *love* it.  Run `make`, then eat.\n\n- one\n\n    still my list"
    ]
    assert result.dates == ["2024-03-05"]
    assert result.dropped(Reason.QUOTE) == ["> Their words\nwhich run on"]
    assert len(result.dropped(Reason.CODE)) == 2


def test_html(read):
    result = read(
        """<!DOCTYPE html><html><head><title>My blog</title><style>p {color: red}</style></head>
        <body><header>A blog</header><nav><a href="/">Home</a></nav>
        <h1>On soup</h1><time datetime="2024-03-05T10:00"></time>
        <p>It&rsquo;s <b>very</b>
           good &amp; cheap.&nbsp; Try it<br>today<!-- or not --></p>
        <blockquote><p>Soup is overrated.</p></blockquote><pre>make soup</pre>
        <div>one</div><div><br></div><div>two</div><p hidden>secret</p><script>go()</script>
        <div id="comments"><p>Nice post!</p></div><footer>All rights reserved</footer>"""
    )
    assert result.texts == ["On soup\n\nIt’s very good & cheap.  Try it\ntoday\n\none\n\ntwo"]
    assert result.dates == ["2024-03-05"]
    assert result.dropped(Reason.QUOTE) == ["Soup is overrated."]
    assert result.dropped(Reason.SPEAKER) == ["Nice post!"]


def test_html_in_the_encoding_that_it_declares(read):
    page = '<html><meta charset="iso-8859-2"><p>I went to Łódź for the day.</p>'
    assert read(page.encode("iso-8859-2")).texts == ["I went to Łódź for the day."]


def test_docx(read):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Page header"
    for line in TYPED.split("\n"):
        document.add_paragraph(line)
    document.add_paragraph("Somebody else said this.", style="Intense Quote")
    edited = document.add_paragraph("It was ")
    for change in (
        "<w:del {}><w:r><w:delText>awful </w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>great</w:t></w:r></w:ins>",
        "<w:r {}><w:instrText>PAGE</w:instrText></w:r>",
    ):
        edited._p.append(parse_xml(change.format(WORD)))
    document.add_comment(edited.runs, "Say more here.", author="Ben")
    document.add_table(1, 1).cell(0, 0).text = "in a cell"
    document.save(saved := io.BytesIO())
    result = read(saved.getvalue())
    assert result.texts == [f"{TYPED}\nIt was great\nin a cell"]
    assert result.dropped(Reason.DELETED) == ["awful"]
    assert result.dropped(Reason.COMMENT) == ["Say more here."]
    assert result.dropped(Reason.QUOTE) == ["Somebody else said this."]


def test_odt(read):
    result = read(
        odt(
            "<text:tracked-changes><text:changed-region><text:deletion><office:change-info>"
            "</office:change-info><text:p>awful</text:p>"
            "</text:deletion></text:changed-region></text:tracked-changes>\n"
            "<text:p>it’s <text:s/>fine 😀 , <text:span>REALLY</text:span><text:tab/>(i think)..."
            "<office:annotation><dc:creator>Ben</dc:creator><text:p>Say more.</text:p>"
            '</office:annotation></text:p>\n<text:p/><text:h><text:s text:c="2"/>and so on</text:h>'
            '<text:p text:style-name="P1">Somebody else said this.</text:p>'
            '<text:p text:style-name="Preformatted_20_Text">x = 1</text:p>',
            '<style:style style:name="P1" style:parent-style-name="Quotations"/>',
        )
    )
    assert result.texts == [TYPED]
    assert result.dropped(Reason.DELETED) == ["awful"]
    assert result.dropped(Reason.COMMENT) == ["Say more."]


def test_rtf(read):
    result = read(
        r"{\rtf1\ansi\ansicpg1252\deff0{\fonttbl{\f0\fnil\fcharset0 Calibri;}}{\*\generator W 10}"
        "\r\n"
        r"{\header Page header\par}\uc1\pard\f0\fs22 it\rquote s  fine \u-10179?\u-8704? , "
        r"{\b REALLY}{\deleted\revauthdel1 awful {\i bad}}\tab (i think)...\par"
        "\r\n"
        r"\par   and so on{\*\annotation Say more.}\par caf\'e9 \{ok\} "
        r'{\field{\*\fldinst{HYPERLINK "https://example.org"}}{\fldrslt{\ul here}}}'
        r"{\pict\pngblip\bin4 }}}}}\par}"
    )
    assert result.texts == [f"{TYPED}\ncafé {{ok}} here"]
    assert result.dropped(Reason.DELETED) == ["awful bad"]


def test_pdf_lines_become_paragraphs_without_the_page_furniture(read):
    first = [
        "I have been meaning to write about the garden for a",
        "long while now, but there was always some other im-",
        "portant thing to do.",
        "It’s a small place, well kept, and known to be well-",
        "known for the café on the corner, which has been",
    ]
    pages = [["My essay", *first, "1"], ["My essay", "there for years.", "It is shut now.", "2"]]
    result = read(pdf(pages))
    assert result.texts == [
        "I have been meaning to write about the garden for a long while now, but there was always "
        "some other important thing to do.\nIt’s a small place, well kept, and known to be "
        "well-known for the café on the corner, which has been there for years.\nIt is shut now."
    ]
    assert result.dropped(Reason.LAYOUT) == ["My essay", "1", "My essay", "2"]


def test_a_pdf_that_only_forbids_editing_is_read(read):
    assert read(pdf([["Open to all."]], password="")).texts == ["Open to all."]


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("long-|term", "long-term"),
        ("follow-|up", "follow-up"),
        ("mother-in-|law", "mother-in-law"),
        ("pre-|flight", "pre-flight"),
        ("Anglo-|Saxon", "Anglo-Saxon"),
        ("10-|year", "10-year"),
        ("pre-|and post-war", "pre- and post-war"),
        ("e-|mail, as in e-mail", "e-mail, as in e-mail"),
        ("some-|thing", "something"),
        ("well-con-|sidered", "well-considered"),
        ("Man-|chester", "Manchester"),
        ("Kuber-|netes", "Kubernetes"),
        ("car-|pet", "carpet"),
    ],
)
def test_only_a_typed_hyphen_stays_at_the_end_of_a_pdfs_line(read, broken, mended):
    sentence = "We had a talk about the {} of it."
    assert read(pdf([sentence.format(broken).split("|")])).texts == [sentence.format(mended)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "We left early %%why?%% on Sunday.\n\n%%\n> a quote\n%%\n"),
        ("a.md", "We left early on Sunday.\n%%\nnever closed"),
        ("a.txt", "We left early[a] on Sunday.[b]\n[a]Are you sure?\nI think not.\n[b]Fine."),
        (
            "a.html",
            '<div><p>We left early<sup><a href="#cmnt1">[a]</a></sup> on Sunday.</p><div><p>'
            '<a href="#cmnt_ref1">[a]</a>Are you sure?</p><p>I think not.</p></div></div>',
        ),
        (
            "a.html",
            '<p>We left early on Sunday.<a class="footnote-anchor">1</a></p><div class='
            '"captioned-button-wrap"><p>Share it</p></div>'
            '<div class="embedded-post-wrap">His</div>',
        ),
    ],
)
def test_comments_and_widgets_are_left_out(read, name, content):
    assert read(content, name).texts == ["We left early on Sunday."]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "Type `%%` and then `%%` for 50%% or 60%% of it."),
        ("a.txt", "We can take [a] or [b].\n[a] is the bus, and\n[b] is the train."),
    ],
)
def test_what_only_looks_like_a_comment_stays(read, name, content):
    assert read(content, name).texts == [content]
