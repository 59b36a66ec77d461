"""Emoji, notes, styles and tracked changes, as Word, LibreOffice and RTF save them."""

import pytest
from files import odt, word

from ownhand import InputError
from ownhand.importers.harvest import Reason
from ownhand.importers.reading import read_document


def run(text, style=""):
    styled = f'<w:rPr><w:rStyle w:val="{style}"/></w:rPr>' if style else ""
    return f"<w:r>{styled}<w:t>{text}</w:t></w:r>"


def paragraph(*runs):
    return f"<w:p>{''.join(runs)}</w:p>"


def alternate(choice, fallback):
    return (
        f"<w:r><mc:AlternateContent><mc:Choice>{choice}</mc:Choice>"
        f"<mc:Fallback>{fallback}</mc:Fallback></mc:AlternateContent></w:r>"
    )


def word_change(author, old, new):
    return (
        f'<w:del w:author="{author}"><w:r><w:delText>{old}</w:delText></w:r></w:del>'
        f'<w:ins w:author="{author}">{run(new)}</w:ins>'
    )


def odt_change(kind, name, author, inside=""):
    return (
        f'<text:changed-region text:id="{name}"><text:{kind}><office:change-info><dc:creator>'
        f"{author}</dc:creator></office:change-info>{inside}</text:{kind}></text:changed-region>"
    )


def odt_insertion(name, text):
    start, end = (f'<text:change-{edge} text:change-id="{name}"/>' for edge in ("start", "end"))
    return start + text + end


@pytest.mark.parametrize(
    ("symbol", "text"),
    [
        (alternate('<w16se:symEx w16se:char="1F60A"/>', "<w:t>😊</w:t>"), "😊"),
        (alternate('<w16se:symEx w16se:char="2764"/>', "<w:t>□</w:t>"), "❤"),
        (alternate("<w:unknown/>", "<w:t>😊</w:t>"), "😊"),
        (alternate("<w:t>once</w:t>", "<w:t>once</w:t>"), "once"),
        ('<w:r><w:sym w:font="Wingdings" w:char="F04A"/></w:r>', "☺"),
    ],
)
def test_words_emoji(read, symbol, text):
    assert read(word(paragraph(run("so "), symbol, run(" good")))).texts == [f"so {text} good"]


NOTES = {
    "docx": word(
        paragraph(
            run("It shut"),
            '<w:r><w:footnoteReference w:id="2"/></w:r>',
            run(" in May."),
            '<w:r><w:endnoteReference w:id="2"/></w:r>',
        ),
        footnotes=f'<w:footnote w:id="0" w:type="continuationNotice">{paragraph(run("More"))}'
        f'</w:footnote><w:footnote w:id="2">{paragraph(run(" Nobody knows why."))}</w:footnote>',
        endnotes=f'<w:endnote w:id="2">{paragraph(run("Or in June."))}</w:endnote>',
    ),
    "odt": odt(
        "<text:p>It shut<text:note><text:note-citation>1</text:note-citation><text:note-body>"
        "<text:p>Nobody knows why.</text:p></text:note-body></text:note> in May.<text:note>"
        "<text:note-body><text:p>Or in June.</text:p></text:note-body></text:note></text:p>"
    ),
    "rtf": r"{\rtf1\ansi It shut{\super\chftn{\footnote\plain{\super\chftn} Nobody knows why.}}"
    r" in May.{\super\chftn{\*\footnote\ftnalt\chftn\pard Or in June.}}\par}",
}


@pytest.mark.parametrize("kind", NOTES)
def test_notes_follow_the_text(read, kind):
    assert read(NOTES[kind]).texts == ["It shut in May.\n\nNobody knows why.\n\nOr in June."]


CHANGES = {
    "docx": word(
        paragraph(
            run("The plan is "),
            word_change("Bo", "daft", "ill advised"),
            run(" and "),
            word_change("Ana", "dear", "costly"),
            run("."),
        )
        + '<w:p><w:pPr><w:rPr><w:ins w:author="Bo"/></w:rPr></w:pPr></w:p>'
        + paragraph(run("So no.")),
        creator="Ana",
    ),
    "odt": odt(
        "<text:tracked-changes>"
        + odt_change("deletion", "a", "Bo", "<text:p>daft</text:p>")
        + odt_change("insertion", "b", "Bo")
        + odt_change("deletion", "c", "Ana", "<text:p>dear</text:p>")
        + odt_change("insertion", "d", "Ana")
        + '</text:tracked-changes><text:p>The plan is <text:change text:change-id="a"/>'
        + odt_insertion("b", "ill <text:span>advised</text:span>")
        + f' and <text:change text:change-id="c"/>{odt_insertion("d", "costly")}.</text:p>'
        + "<text:p>So no.</text:p>",
        creator="Ana",
    ),
    "rtf": r"{\rtf1\ansi{\*\revtbl {Unknown;}{Bo;}{Ana;}}{\info{\author Ana}}The plan is "
    r"{\deleted\revauthdel1\revdttmdel12 daft}{\revised\revauth1 ill }{\revised\revauth1\i advised}"
    r" and {\deleted\revauthdel2 dear}\revised\revauth2 costly\plain .\par So no.}",
}


@pytest.mark.parametrize("kind", CHANGES)
def test_a_reviewers_changes_are_rejected_and_the_writers_accepted(read, kind):
    result = read(CHANGES[kind])
    assert result.texts == ["The plan is daft and costly.\nSo no."]
    assert result.dropped(Reason.REVIEWER) == ["ill advised"]
    assert result.dropped(Reason.DELETED) == ["dear"]
    assert "“Bo”" in result.harvest.notes[0]


def test_a_text_typed_wholly_with_tracking_on_is_the_writers(read):
    typed = f'<w:ins w:author="Ana">{run("All of it is mine.")}</w:ins>'
    added = f'<w:ins w:author="Bo">{run(" But not this.")}</w:ins>'
    assert read(word(paragraph(typed, added), creator="Template")).texts == ["All of it is mine."]


@pytest.mark.parametrize("name", ["Quote", "Intense Quote", "Quotations", "Block Text", "Zitat"])
def test_quotation_styles_in_rtf(read, name):
    result = read(
        r"{\rtf1\ansi{\stylesheet{\ql\snext0 Normal;}{\s15\li720\i\sbasedon0\snext0 "
        + name
        + r";}{\*\cs16\additive\f2 HTML Code;}{\s17 Preformatted Text;}}"
        r"\pard\plain I run {\cs16 make} daily.\par\pard\plain\s15\li720{\i Their words.\par}"
        r"More of them.\par\pard\s17 x = 1\par\pard\sa200 And I agree.\par}"
    )
    assert result.texts == ["I run make daily.\nAnd I agree."]
    assert result.dropped(Reason.QUOTE) == ["Their words.\nMore of them."]
    assert result.dropped(Reason.CODE) == ["x = 1"]


def test_a_style_that_is_based_on_a_quotation_style(read):
    styles = (
        '<w:style w:styleId="Zitat"><w:name w:val="Quote"/></w:style>'
        '<w:style w:styleId="Mine"><w:name w:val="Epigraph"/><w:basedOn w:val="Zitat"/></w:style>'
    )
    quoted = paragraph('<w:pPr><w:pStyle w:val="Mine"/></w:pPr>', run("Their words."))
    assert read(word(quoted + paragraph(run("My words.")), styles=styles)).texts == ["My words."]


@pytest.mark.parametrize(
    ("content", "kept"),
    [
        ("I run `make` daily.\n\n`x = 1`", "I run `make` daily."),
        ("I run ```make``` daily.\n```\nx = 1\n```", "I run ```make``` daily."),
        ("<p>I run <code>make</code> daily.</p><p><code>x = 1</code></p>", "I run make daily."),
        (
            word(
                paragraph(run("I run "), run("make", "Code"), run(" daily."))
                + paragraph(run("x ", "Code"), run("= 1", "Code"))
            ),
            "I run make daily.",
        ),
    ],
    ids=["ticks", "fences", "html", "docx"],
)
def test_code_within_a_sentence_stays_and_a_line_of_it_goes(read, content, kept):
    result = read(content)
    assert result.texts == [kept]
    assert [text.strip("`\n") for text in result.dropped(Reason.CODE)] == ["x = 1"]


@pytest.mark.parametrize(
    "content",
    [
        word(paragraph(run("Er sagte")) + paragraph(run("nein danke", "Quote"))),
        odt('<text:p>Er sagte</text:p><text:p text:style-name="Quotations">nein danke</text:p>'),
        rb"{\rtf1{\stylesheet{\s1 Quote;}}Er sagte\par\s1 nein danke\par}",
        b'<p><del>Sie</del><a href="#cmnt1">[a]</a></p><pre>Er sagte\n<q>nein danke</q></pre>',
    ],
    ids=["docx", "odt", "rtf", "html"],
)
def test_a_document_opened_as_a_draft_keeps_its_quotations(tmp_path, content):
    (path := tmp_path / "draft").write_bytes(content)
    assert read_document(path) == ("Er sagte\nnein danke", [])


@pytest.mark.parametrize(
    ("content", "cause"),
    [(word("")[:-30], "cut short"), (b"> only text", "not docx")],
    ids=["cut", "text"],
)
def test_a_draft_that_is_no_whole_document_is_refused(tmp_path, content, cause):
    (path := tmp_path / "draft.docx").write_bytes(content)
    with pytest.raises(InputError, match=f"Cannot read .*draft.docx: .*{cause}"):
        read_document(path)
