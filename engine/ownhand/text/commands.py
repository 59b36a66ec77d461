"""Shell commands that are typed in a sentence or after a prompt, with no backticks around them."""

from collections.abc import Iterator

import regex

from ownhand.text.edits import Span
from ownhand_resources import words

_PROMPT = regex.compile(
    r"(?m)^[ \t]*+(?:\$[ ](?=[a-z./~])|>>>[ ]|(?:PS[ ])?[A-Z]:\\[^>\n]*>|\w+@[\w.-]+:\S*[$#][ ]).+"
)
_PROGRAM = regex.compile(r"(?<![\w./'’-])(?:\./[\w./-]*\w|[A-Za-z][\w+-]*+)")
_ARGUMENT = regex.compile(
    r"""[ ](?P<it>(?:[^\s"']*+(?:"[^"\n]*+"|(?<![\w])'[^'\n]*+'))++
    | \.{1,2}(?=[ ]|$) | \S+?(?=[.,;:!?)]*(?:\s|\Z)))""",
    regex.VERBOSE | regex.MULTILINE,
)
_OPTION = regex.compile(r"(?<![\w-])--[a-z][\w-]++(?:=\S*\w)?")
_TECHNICAL = regex.compile(r"""--?[A-Za-z\d]|[/~$]\S|\./|\+[rwx]|\S*\w[._=@:\\]\w|\*\.""")
_OPTION_OR_PATH = regex.compile(
    r"(?:\. )?--?[A-Za-z\d]|[/~]\w|[.~]/|\$[A-Z]|[A-Z_]+=|\w+\.[a-z]{2}"
)
_JOINERS = ("|", "||", "&&", ">", ">>", "<", "2>&1")
_MOST_PLAIN_WORDS = 3


def find_commands(text: str) -> Iterator[Span]:
    yield from (Span(*match.span()) for match in _PROMPT.finditer(text))
    yield from (Span(*match.span()) for match in _OPTION.finditer(text))
    end = 0
    for program in _PROGRAM.finditer(text):
        if program.start() >= end and _starts_command(program):
            end = _end_of_arguments(text, program.end())
            yield Span(program.start(), end)


def _starts_command(program: regex.Match[str]) -> bool:
    """True of "git push" and "find . -name", and not of "git is hard" or "find a way"."""
    name = program[0]
    is_plain_word = name in words("verbatim", "programs_or_words")
    is_program = name in words("verbatim", "programs") or regex.match(
        r"\./|(?:Get|Set|New|Remove|Invoke)-[A-Z]", name
    )
    if not (is_program or is_plain_word):
        return False
    first = _ARGUMENT.match(program.string, program.end())
    if first is None:
        return False
    word = first["it"]
    if is_plain_word:
        is_quoted = word[0] in "\"'" and name == "echo"
        return is_quoted or bool(_OPTION_OR_PATH.match(program.string, first.start("it")))
    if _TECHNICAL.match(word):
        return True
    is_next_program = word in words("verbatim", "programs") | words("verbatim", "programs_or_words")
    is_named = name in words("verbatim", "programs_of_names") and not _ends_command(word)
    is_subcommand = word in words("verbatim", "subcommands") or (name, word) == ("npm", "i")
    return is_subcommand or is_named or word[0] in "\"'." or (name == "sudo" and is_next_program)


def _end_of_arguments(text: str, position: int) -> int:
    """The command runs on until the sentence around it does."""
    plain, previous = 0, ""
    while argument := _ARGUMENT.match(text, position):
        word = argument["it"]
        if word in _JOINERS or word[0] in "\"'." or _TECHNICAL.match(word):
            plain = 0
        else:
            plain += 1
            is_due = not previous or previous in _JOINERS
            if not is_due and (_ends_command(word) or plain > _MOST_PLAIN_WORDS):
                break
        position, previous = argument.end(), word
    return position


def _ends_command(word: str) -> bool:
    return word.lower().replace("’", "").replace("'", "") in words("verbatim", "prose_words")
