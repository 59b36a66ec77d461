"""What a program reads and not a person: code, mathematics, placeholders and markup."""

from collections import defaultdict
from collections.abc import Iterator

import regex

from ownhand.text.edits import Span
from ownhand_resources import words

_IN_PARAGRAPH = r"(?:(?!\n\s*\n)(?s:.))"
_CODE = rf"""^[ \t]*(?P<fence>`{{3,}}|~{{3,}})(?![^\n]*(?P=fence))
      (?s:.*?)(?:^[ \t]*(?P=fence)[`~]*|\Z)
    | (?<!`)(?P<ticks>`{{1,3}})(?!`){_IN_PARAGRAPH}{{1,2000}}?(?<!`)(?P=ticks)(?!`)
    | \{{(?P<block>code|noformat|quote)(?::[^}}\n]*)?\}}(?s:.){{0,20000}}?\{{(?P=block)\}}  # Jira
    | <!--(?s:.){{0,5000}}?--> | /\*[ *\n](?s:.){{0,2000}}?\*/
    | (?<![\w.])\w[\w.]*+\((?!s\))[^()\n]{{0,200}}\)            # a call
    | (?<!\w)[^\W_]++(?:_++[^\W_]++)+ | (?<!\w)__[a-z]+__(?=[(.]\w|\() | \b\w++(?:(?:::|->)\w++)+
    | (?<![\w=])[A-Za-z][\w.-]*+=(?:"[^"\n]*+"|'[^'\n]*+'|[^\s=]*\w)   # a setting
    | \b(?:SELECT[ ][^\n]{{1,300}}?[ ]FROM|DELETE[ ]FROM|INSERT[ ]INTO|UPDATE[ ]\w+[ ]SET)[ ]
      (?:[^\n;]{{1,300}};|\w+(?:[ ][A-Z]{{2,}}\b(?:[ ][\w.*]+(?:[ ]?[=<>]+[ ]?\S*[\w'])?)?)*)
    | ^[ \t]*+(?:for[ ]\w+(?:,[ ]?\w+)*[ ]in[ ]\S+:|(?:def|class)[ ]\w+(?:\(.*\))?:
        |(?:from[ ][\w.]+[ ])?import[ ][\w.]+(?:[ ]as[ ]\w+)?;?|.*[ )]\{{|.*\w\(.*\);)[ \r]*$"""
_OPERAND = r"[-(]{0,3}(?:\d++(?:\.\d++)?\p{L}?|\p{L}\d?)(?![\w'’])[²³)]{0,3}"
_MATHEMATICS = rf"""\\{{1,2}}\((?s:.){{1,2000}}?\\\) | \\{{1,2}}\[(?s:.){{1,5000}}?\\\]
    | (?<!\$)\$\$(?!\$){_IN_PARAGRAPH}{{1,5000}}?\$\$
    | (?<![\w$])\$(?![\s$]|[\d,.]+[kKmM]?(?:[ ][A-Za-z]{{2}}|[-/]\$))
    [^$\n]{{1,300}}(?<![\s(])\$(?!\w)
    | (?<!\S)\$[ ](?=[^$\n]*[=+^\\])[^$\n]{{1,100}}[ ]\$(?!\w)
    | \\begin\{{(?P<environment>\w+\*?)\}}(?s:.){{0,20000}}?\\end\{{(?P=environment)\}}
    | \\[A-Za-z]{{2,}}+(?:\[[^\]\n]*+\])?(?:\{{[^{{}}\n]*+\}})*
    | (?<![\w'’<]|</)(?:{_OPERAND}[ ]?[-/*][ ]?){{0,9}}{_OPERAND}
      (?!\+[ ])[ ]?(?:[+=^×÷·≤≥≠≈]=?|[<>](?!3\b)=?|!=|[*/](?=[ ]\w\b))[ ]?{_OPERAND}
      (?:[ ]?[-+=^×÷·≤≥≠≈<>*/]=?[ ]?{_OPERAND})*"""
_PLACEHOLDER = rf"""\{{\{{{_IN_PARAGRAPH}{{0,500}}?\}}\}}+
    | \{{(?P<sign>[%\#]){_IN_PARAGRAPH}{{0,500}}?(?P=sign)\}}
    | <(?P<opener>[%?]){_IN_PARAGRAPH}{{0,2000}}?(?P=opener)> | <<[^<>\n]{{1,80}}>>
    | [$\#%]?(?P<braces>\{{(?:[^{{}}]{{1,500}}+|(?&braces)){{0,40}}+\}})
    | \$\([^()\n]{{1,200}}\) | (?<![\w$])\$[A-Za-z_]\w* | \*\|[^|\n]{{1,60}}\|\*
    | (?<!\w)%{{1,2}}\w+%{{1,2}} | (?<![\w%])%(?:\(\w+\)|\d\$)?[sdfiru]\b
    | (?<![\w:]):[a-z][\w+-]*:(?!\w)
    | \[\[[^\[\]\n]{{1,500}}\]\]                                 # a wiki link
    | \[(?:[^\s\[\]]{{1,40}}+[ ]?){{1,6}}+\]                       # [your name], [sic], [^1]"""
_STRUCTURE = r"""\A\ufeff?\s*+(?P<rule>---|\+\+\+)[ ]*\r?\n(?=(?:\#.*\n)*[\w"-]+[ ]?[:=])
      (?s:.*?)^(?:(?P=rule)|\.\.\.)(?=\s*$)                    # front matter
    | ^[ ]{0,3}\|.*\|.* | ^(?=.*\|).+\n[ :|-]*+(?<=\|.*)(?<=--.*)\r?$(?:\n(?=.*\|).+)*  # a table
    | ^(?:[^|\n]{1,40}\|){2,}[^|\n]{0,40}$
    | ^[ ]{0,3}(?:[-=*_][ ]*){3,}\r?$                          # a rule, or a heading's underline
    | ^[ ]{0,3}\[[^\]\n^]+\]:[ ]*\S+(?:[ ]+["'(].*)?\r?$       # a link's definition
    | !?\[[^\]\n]{0,500}\](?:\([^)\n]{0,2000}\)|\[[^\]\n]{0,99}\])
    | </?[A-Za-z][^<>\n]{0,500}> | \[[A-Za-z]+=[^\]\n]{1,500}\]
    | &\#?\w{2,8};"""
_PATTERNS = [
    regex.compile(source, regex.VERBOSE | regex.MULTILINE)
    for source in (_CODE, _MATHEMATICS, _PLACEHOLDER, _STRUCTURE)
]
_TAG = regex.compile(
    r"<(?P<end>/)?(?P<name>\w+)(?:\s[^<>]{0,500})?>"
    r"|\[(?P<end>/)?(?P<name>\w+)(?:[= ][^\]\n]{0,500})?\]"
)
_INDENTED = regex.compile(r"(?<=\A|\n\r?\n)(?:(?:[ ]{4}|\t).*+\n?)+")
_PROSE = regex.compile(r"""\s*+(?:[-*+•]\s++|\d+[.)]\s++)?(?:[^\s{}=;<>_\\|#]++;?\s++){7}""")
_INTRODUCED = regex.compile(r"(?<=:\s+)")


def find_markup(text: str) -> Iterator[Span]:
    for pattern in _PATTERNS:
        yield from (Span(*match.span()) for match in pattern.finditer(text))
    yield from _between_tags(text)
    for block in _INDENTED.finditer(text):
        # Essays indent their paragraphs too, and those must not keep the writer's style.
        if _INTRODUCED.match(text, block.start()) or not _PROSE.match(block[0]):
            yield Span(*block.span())


def _between_tags(text: str) -> Iterator[Span]:
    """Of HTML and BBCode. They can nest, as a quotation does in a quotation."""
    opened: defaultdict[str, list[int]] = defaultdict(list)
    for tag in _TAG.finditer(text):
        name = tag["name"].lower()
        if name not in words("verbatim", "tags"):
            continue
        if not tag["end"]:
            opened[name].append(tag.start())
        elif opened[name]:
            yield Span(opened[name].pop(), tag.end())
