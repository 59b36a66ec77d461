import re

import pytest

from ownhand.text.protected import protected_regions


def regions(text, locked=()):
    return [span.of(text) for span in protected_regions(text, locked)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("run `i dont` now", "`i dont`"),
        ("a\n```py\nx = 1\n\ny = 2\n```\nb", "```py\nx = 1\n\ny = 2\n```"),
        ("a\n```\nnever closed", "```\nnever closed"),
        ("a\n\n    indented code", "    indented code"),
        ("see https://example.org/a?b=c.", "https://example.org/a?b=c"),
        ("see [it's here](page.html) now", "[it's here](page.html)"),
        ("write to a.b@example.org now", "a.b@example.org"),
        ("ask @some_one or not", "@some_one"),
        ('he wrote "don\'t tell" on it', "don't tell"),
        ("he wrote “don’t tell” on it", "don’t tell"),
        ("he wrote ‘don’t tell’ on it", "don’t tell"),
        ('he wrote "never closed\n\nnext', "never closed"),
        ("> quoted line\n\nmine", "> quoted line"),
        ("| a | b |\n\ntext", "| a | b |"),
        ("family 👨‍👩‍👧 photo", "👨‍👩‍👧"),
    ],
)
def test_protected(text, expected):
    assert regions(text) == [expected]


@pytest.mark.parametrize("text", ["it's the dogs' bowl, isn't it", 'a 5" nail', "this and/or that"])
def test_ordinary_prose_is_free(text):
    assert regions(text) == []


def test_locked_words_match_whole_words_in_any_case_and_are_not_patterns():
    text = "Don’t say tho or those, nor c++ or cc"
    assert regions(text, ["don't", "THO", "c++", " "]) == ["Don’t", "tho", "c++"]


@pytest.mark.parametrize(
    "case",
    [
        # Quotations
        "She told me ‘⟦the nurses’ station is gonna close and u cant stop it⟧’ and i havent slept",
        "he said '⟦we're goin' home, tell 'em⟧' and left",
        "he said '⟦yes⟧' to the nurses' union, and '⟦no⟧' to us",
        "she said ‘⟦it is the\nbosses⟧’ and left",
        'My boss wrote:\n"⟦i dont care\n\nppl are gonna leave anyway⟧"\n\nI kept the message.',
        "He wrote “⟦i dont care\n\n“ppl will leave\n\n“so be it⟧” and i kept it",
        'He wrote "⟦i dont care\r\r"ppl will leave⟧" and i kept it',
        "He wrote: ‘⟦i dont care\n\nppl will leave⟧’\n\ni kept it",
        'he wrote "⟦never closed⟧\n\nmine, and "⟦his⟧" again',
        'she said “⟦he said "no" and “never” to u⟧” today',
        "er sagte „⟦u cant⟧“ and «⟦i wont⟧» today",
        '⟦[quote="al"]u cant [QUOTE]i wont[/QUOTE]\n\never[/quote]⟧ well i can',
        "so ⟦<blockquote>u cant\n\never</blockquote>⟧ well i can",
        "see below\n\n⟦-----Original Message-----\nu cant\n\never⟧",
        # Code and commands
        "The screen showed ⟦<code>ok, cant open file</code>⟧ and then it froze.",
        'it has ⟦<PRE class="x">i = 1\n\nu = 2</PRE>⟧ and ⟦[code=py]i[/code]⟧ and ⟦{code}u{code}⟧',
        "⟦<b>⟧i mean it⟦</b>⟧ and ⟦[i]⟧u know⟦[/i]⟧",
        "1. do this\n⟦   ```\n   u = 1\n   ```⟧\n2. then that",
        'Run ⟦git commit -m "fix it"⟧ and then push.',
        "i ran ⟦npm i left-pad⟧ but ⟦sudo rm -r old⟧ didnt help, nor ⟦--force⟧.",
        "try ⟦find . -name '*.log' | grep -v ok⟧, it works",
        "i typed\n⟦$ frob u and i⟧\nand it hung",
        "set ⟦mode=ok⟧ and run ⟦SELECT u FROM t WHERE i = 1⟧ on it",
        "my loop\n⟦for i in items:⟧\nnever ends",
        # Mathematics
        r"i dont get why ⟦\( u + v \)⟧ is small, or ⟦\[ i^2 \]⟧, ⟦$2u + i$⟧ and ⟦$$u$$⟧",
        "so ⟦\\begin{align}\nu &= i\n\\end{align}⟧ holds, and ⟦\\frac{u}{r}⟧ too",
        "if ⟦u - v = 2r⟧ and ⟦i < n⟧ then i win",
        # Placeholders, front matter and wiki links
        "we use ⟦{% for i in items %}⟧ in the letter and it doesnt print",
        "dear ⟦{{ u.name }}⟧, ⟦${i}⟧ ⟦{ok}⟧ ⟦<%= u %>⟧ ⟦%(u)s⟧ ⟦*|FNAME|*⟧ or ⟦[ur name here]⟧",
        "⟦---\nlayout: post\nstatus: ok\nslug: dont buy this\n---⟧\n\ni dont think so.",
        "⟦+++\r\nslug = 'dont'\r\n\r\nok = true\r\n+++⟧\r\ni dont think so.",
        "see ⟦[[dont buy this|why i wont, and what u can do about it]]⟧ for more",
        "a\n\n⟦ok | no\n---|---\nu | i⟧\n\nb",
    ],
)
def test_exactly_what_is_marked_is_protected(case):
    assert regions(re.sub("[⟦⟧]", "", case)) == re.findall("⟦(.*?)⟧", case, re.DOTALL)


@pytest.mark.parametrize(
    "text",
    [
        "git is hard, so find a way to make it go and sort it out",
        "it cost $5 and then $10, or $20-$30",
        "thank u - i think 'em all mad since the '90s, the nurses' too",
        "i <3 u, and x-rays -- like i said--are bad",
        "It is late.\n\n\tThe second paragraph of an essay is often indented, like this one.",
        "i would say | or rather i would not say that this long line is any kind of table",
    ],
)
def test_prose_that_looks_like_markup_is_free(text):
    assert regions(text) == []


def test_locked_phrases_that_begin_alike_are_each_found_whole():
    text = "A  friend’s van, a friend, a friendly nod, and C++."
    found = protected_regions(text, ["a friend's van", "a friend", "c++", " "])
    assert [span.of(text) for span in found] == ["A  friend’s van", "a friend", "C++"]
