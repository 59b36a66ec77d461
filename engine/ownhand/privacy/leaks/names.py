"""Names of people, places and employers. Capitals help, and are not needed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ownhand.privacy.leaks.clue import TAKEN, Clue, listed, pattern
from ownhand.privacy.leaks.name_words import Word, read_words
from ownhand.text.edits import Span
from ownhand.text.lexicon import FAMILY, GIVEN, LARGE_PLACE, PLACE, PROPER, entry

_MOST_WORDS = 6
_WELL_KNOWN = 40
"""So many of the training authors write it that it is everyone's word, unless it is an employer."""

_WORKS_AT = r"""(?r)(?:\b(?:<work_words>|<jobs>s?)(?:[ ][\w-]+){0,3}?[ ]at
    | \b(?:<work_words>|<jobs>s?)(?:[ ](?:nights|days|here|part.time|full.time))?[ ](?:for|with)
    | \b(?:employed|hired|fired|owned|contracted|acquired)[ ]by | \b(?:left|joined|quit|sued?)
    | \b<employer_words>(?:[ ]is|[ ]called|[ ]named|,|:|[ ]\() )[ ]?(?P<the>the[ ])?"""
_PERSON_BEFORE = r"""(?r)\b(?:(?:<bosses>|<relatives>|<jobs>)[,:]?[ ]\(?
    | one[ ]of[ ](?:them|us),[ ]
    | (?:named|someone[ ]called|name[ ]is|name's|<person_verbs>|dear|hi|hello|hey)[ ])"""
_PERSON_AFTER = (
    r"[ ](?:<speech_verbs>|(?:in|from)[ ]<departments>|and[ ](?:i|me)|sir|ma'?am|madam)\b"
)
_VERB_AFTER = r"(?:[ ](?:<name_verbs>|\w+ed|and|who|at|from|in)\b|'s\b)"
_CLAUSE_START = r"(?r)(?:^|[.!?,]|\b(?:and|but|when|because))[ ]?"
_BOSS_BEFORE = r"(?r)\b(?:<bosses>|<titles>),?[ ]"
_PLACE_BEFORE = r"(?r)\b<place_prepositions>[ ](?:the[ ])?"
_TO_SOMEONE = (
    r"(?r)(?<!\b(?:mov|relocat|commut|dr[io]v|fl[ey]|travel|transfer)\w*[ ])\b(?:to|from)[ ]"
)
_ANY_BEFORE = r"""(?r)(?:(?:^|[.!?,(])[ ]?
    | \b(?:<place_prepositions>|for|with|by|and|when|but|because|bc|so|that|called|since|if)[ ])"""
_OWN_BEFORE = r"""(?r)(?:\bmy[ ](?:(?:full|real|first|last)[ ])?name(?:[ ]is|'s|:)[ ]
    | (?:^|[.!?,][ ])(?:i'?m|i[ ]am)[ ]
    | (?:^|[.!?][ ])<sign_offs>[,.]?\s{1,4} | ^[-–—~]{1,2}[ ]?(?=.{0,40}\s*\Z))"""
_MONEY = r"""(?<=(?:\d[km]?|\b(?:<number>|hundred|thousand|[mb]illion))[ ])
    (?<!(?:\b(?:in|since)[ ]<year>|<month>[ ]<day>)[ ])
    (?:(?:south[ ]african|<nationalities>)[ ])?<money_words>s?\b
    | (?<=\b(?:in|the|of|per|few|many)[ ])(?-i:<money_words>s?)\b"""


def find(text: str) -> Iterator[Clue]:
    # Rand and Naira are names too, but a sum must stay as it is.
    text = pattern(_MONEY).sub(lambda money: TAKEN * len(money[0]), text)
    words = read_words(text)
    found = []
    index = 0
    while index < len(words):
        run = _run_from(text, words, index)
        if run and (clue := _judged(text, run)):
            found.append(clue)
            index += len(run)
        else:
            index += 1
    yield from found
    yield from _other_mentions(text, words, found)


def _run_from(text: str, words: Sequence[Word], index: int) -> Sequence[Word]:
    """The words from `index` on that could be one name."""
    row = [words[index]]
    for word in words[index + 1 : index + _MOST_WORDS]:
        if not word.is_joined:
            break
        row.append(word)
    if row[0].is_title and len(row) > 1 and _may_follow_title(row[0], row[1]):
        return _extended(row, 2)
    if row[0].is_small and not row[0].is_marked:
        # The "Much" of "in Much Wenlock".
        is_part = row[0].has_telling_case and row[0].text.istitle() and len(row[0].form) > 3
        is_part = is_part and "'" not in row[0].form and len(row) > 1 and row[1].is_marked
        return _extended(row, 2) if is_part else ()
    longest = max(_employer_words(text, row), _place_words(text, row))
    longest = longest or _company_words(text, row)
    if not longest and _starts_name(text, row):
        longest = 1
    return _extended(row, longest) if longest else ()


def _may_follow_title(title: Word, word: Word) -> bool:
    if word.is_small or word.is_never_name:
        return word.form in listed("name_particles")
    if title.form in listed("sure_titles"):
        return word.is_marked or word.is_odd or word.entry.has(GIVEN + FAMILY + PROPER)
    return word.is_marked or word.is_listed_name or (word.is_odd and not word.entry.authors)


def _extended(row: Sequence[Word], size: int) -> Sequence[Word]:
    while size < len(row):
        word, last = row[size], row[size - 1]
        following = row[size + 1] if size + 1 < len(row) else None
        is_link = word.form in listed("name_particles") or (word.form == "of" and last.is_company)
        if is_link and following and (following.is_marked or following.is_odd):
            size += 2
        elif word.is_small or word.is_never_name or word.is_job:
            break
        elif word.is_marked or word.is_listed_name or _continues(last, word):
            size += 1
        else:
            break
    return row[:size]


def _continues(last: Word, word: Word) -> bool:
    """Without a capital to go by: a surname, or the "freight" of "valdora freight"."""
    if last.is_acronym and word.is_acronym:
        return not word.entry.is_ordinary or (word.entry.has(FAMILY) and word.is_rare)
    if last.is_marked or last.is_capital != word.is_capital:
        return False
    is_surname = word.entry.has(FAMILY) and (word.entry.capitalized > 15 or word.is_rare)
    if word.is_odd or (is_surname and last.entry.has(GIVEN) and not word.is_verb):
        return True
    return word.is_company and not last.entry.has(LARGE_PLACE)


def _starts_name(text: str, row: Sequence[Word]) -> bool:
    word = row[0]
    if word.form in listed("times_or_names") and not word.is_small:
        has_surname = len(row) > 1 and row[1].is_listed_name
        is_person = _before(_PERSON_BEFORE, text, word.span) or _after(
            _PERSON_AFTER, text, word.span
        )
        return (word.is_marked or word.form != "may") and (has_surname or is_person)
    if word.is_never_name or word.is_job or word.is_small or len(word.form) < 2:
        return False
    if word.is_marked or word.is_listed_name:
        return True
    if len(row) > 1 and not row[1].is_small and not row[1].is_never_name:
        # The capital that starts a sentence may start a name as well.
        if word.is_capital and row[1].is_marked and (word.is_rare or word.entry.has(GIVEN)):
            return True
        if word.is_capital and row[1].is_marked and _extended(row, 2)[-1].is_company:
            return word.form not in listed("clipped_starts") and not word.form.endswith("ed")
        if word.entry.has(GIVEN) and word.is_namelike and row[1].is_listed_name:
            return True
        is_shouted = word.is_acronym and row[1].is_acronym and len(row[1].form) > 3
        if is_shouted and len(word.form) > 2 and _continues(word, row[1]):
            return word.entry.has(GIVEN) or not (word.entry.is_ordinary or word.entry.authors)
    span = word.span
    if word.is_acronym and len(word.form) > 2 and word.is_rare and not word.entry.is_ordinary:
        return _after(r"[ ](?:<speech_verbs>|has|had|is|was|will|\w+ed)\b", text, span)
    if word.form in listed("brands") and word.is_rare:
        return True
    if _before(_BOSS_BEFORE, text, span) and word.entry.has(GIVEN) and word.is_rare:
        return True
    if word.is_odd:
        # In "my crewmate Isla", the name begins at the capital.
        if not word.is_capital and len(row) > 1 and row[1].is_marked:
            return False
        is_led = _before(_ANY_BEFORE, text, span) or _before(_PERSON_BEFORE, text, span)
        has_company = len(row) > 1 and row[1].is_company
        is_followed = _after(_VERB_AFTER, text, span) or _after(_PERSON_AFTER, text, span)
        is_placed = _before(r"(?r)\b(?:at|in|near|from|outside)[ ]", text, span)
        is_named = _before(_PERSON_BEFORE, text, span) or _after(_PERSON_AFTER, text, span)
        is_paired = len(row) > 1 and (row[1].is_odd or row[1].is_listed_name)
        is_sure = has_company or is_named or is_placed or is_paired
        return is_sure or (is_led and (is_followed or not word.entry.authors))
    if not word.entry.is_ordinary and word.is_rare and _before(_BOSS_BEFORE, text, span):
        return _after(_PERSON_AFTER, text, span)
    is_rare_name = word.entry.has(GIVEN) and word.entry.has(PROPER) and word.is_rare
    if is_rare_name and _before(_CLAUSE_START, text, span) and _after(_VERB_AFTER, text, span):
        return True
    if (
        word.entry.has(GIVEN)
        and word.is_namelike
        and not _before(r"(?r)\b<determiners>[ ]", text, span)
    ):
        return _after(_PERSON_AFTER, text, span) or _before(_BOSS_BEFORE, text, span)
    return False


def _employer_words(text: str, row: Sequence[Word]) -> int:
    """How many words after "I work at" name the place."""
    first = row[0]
    if first.is_small or first.form in listed("not_employers"):
        return 0
    if not _before(
        r"(?r)(?:\b(?:at|for|with|by|left|joined|quit|sued?|is|called|named|the)|[,:(])[ ]?",
        text,
        first.span,
    ):
        return 0
    cue = pattern(_WORKS_AT).match(text, max(0, first.span.start - 60), first.span.start)
    is_after_at = _before(r"(?r)\bat[ ]", text, first.span)
    if not (cue or is_after_at):
        return 0
    if first.is_marked or (first.is_acronym and not first.is_never_name):
        return int(bool(cue) or not first.is_never_name)
    size = next((n for n, word in enumerate(row) if word.is_small or word.is_verb), len(row))
    companies = [n for n in range(1, size) if row[n].is_company]
    is_bare = not (cue and cue["the"])
    # Where nothing says that they work there, "at book club" is no name.
    is_everyday = not cue and companies == [1] and first.entry.authors > _WELL_KNOWN
    if companies and not (first.is_job or is_everyday) and (is_bare or not first.entry.is_ordinary):
        return companies[-1] + 1
    is_brand = first.form in listed("brands") and is_bare
    is_unusual = first.is_odd or (first.entry.capitalized > 50 and not first.is_never_name)
    return int(bool(cue) and (is_brand or is_unusual))


def _company_words(text: str, row: Sequence[Word]) -> int:
    """ "little acorn academy": a rare word or a name, and then a kind of business."""
    for size, word in enumerate(row[:4], start=1):
        if word.is_small or word.is_verb or word.is_marked or word.form.endswith("ed"):
            break
        is_named = any(
            o.is_odd or (o.is_rare and o.entry.marks and not o.is_job) for o in row[: size - 1]
        )
        if (
            word.is_company
            and word.form not in listed("vague_company_words")
            and (is_named or (size > 1 and word.form in listed("legal_forms")))
        ):
            return size if _before(_ANY_BEFORE, text, row[0].span) else 0
    return 0


def _place_words(text: str, row: Sequence[Word]) -> int:
    for size in range(min(len(row), 3), 1, -1):
        if entry(" ".join(word.form for word in row[:size])).has(PLACE + LARGE_PLACE):
            is_plain = all(word.entry.is_ordinary and not word.is_marked for word in row[:size])
            if not is_plain or _before(r"(?r)\b(?:in|near|from)[ ]", text, row[0].span):
                return size
    word = row[0]
    is_town = word.entry.has(LARGE_PLACE) and word.entry.has(PROPER) and word.is_rare
    return int(is_town and _before(r"(?r)\b(?:in|near)[ ]", text, word.span))


def _judged(text: str, run: Sequence[Word]) -> Clue | None:
    span = Span(run[0].span.start, run[-1].span.end)
    bare = run[1:] if run[0].is_title and len(run) > 1 else run
    subject = " ".join(word.form for word in bare)
    kind = "person" if len(bare) < len(run) and not run[-1].is_company else _kind(text, run, span)
    if kind is None:
        return None
    is_own = kind in ("person", "name") and _is_own(text, span, bare[0])
    return Clue(
        span, "person" if is_own else kind, default="remove" if is_own else "keep", subject=subject
    )


def _kind(text: str, run: Sequence[Word], span: Span) -> str | None:
    first, whole = run[0], entry(" ".join(word.form for word in run))
    is_place = whole.has(PLACE + LARGE_PLACE)
    is_given = first.entry.has(GIVEN)
    is_telling = [not (word.entry.is_ordinary or word.is_small) for word in run]
    if len(run) > 1 and any(word.is_company for word in run) and not is_place:
        is_subject = all(
            word.entry.authors > 10 * _WELL_KNOWN and word.entry.is_ordinary for word in run
        )
        if not is_subject or _before(r"(?r)\b(?:at|for|by)[ ]", text, span):
            return "employer"
    is_person = _before(_PERSON_BEFORE, text, span) or _after(_PERSON_AFTER, text, span)
    if (
        is_place
        and _before(_PLACE_BEFORE, text, span)
        and not (is_given and not whole.has(LARGE_PLACE) and _before(_TO_SOMEONE, text, span))
    ):
        return "place"
    if _before(_WORKS_AT, text, span) and not (
        is_given and len(run) <= 2 and not _before(r"(?r)\bat[ ]", text, span)
    ):
        return "employer"
    if is_person and (any(is_telling) or first.is_namelike or first.is_rare):
        return "person"
    if (
        is_place
        and (any(is_telling) or len(run) > 1)
        and not (is_given and not whole.has(LARGE_PLACE))
    ):
        return "place"
    if is_given and (any(is_telling) or first.is_namelike):
        return "person"
    if any(
        telling and word.entry.authors < _WELL_KNOWN
        for word, telling in zip(run, is_telling, strict=True)
    ):
        return "place" if _before(r"(?r)\b(?:in|near)[ ]", text, span) else "name"
    if _before(r"(?r)(?<!\b<not_at_places>[ ])\bat[ ]", text, span):
        return "employer"
    if first.form in listed("brands"):
        return "employer"
    if first.is_marked and any(
        word.is_rare or (word.entry.has(FAMILY) and word.is_namelike) for word in run
    ):
        return "name"
    return None


def _is_own(text: str, span: Span, first: Word) -> bool:
    cue = pattern(_OWN_BEFORE).match(text, max(0, span.start - 40), span.start)
    if cue is None or text[span.end : span.end + 2] == "'s":
        return False
    if "name" in cue[0].lower():
        return True
    if pattern(r"\b(?:i'?m|am)[ ]$").search(cue[0]):
        return first.entry.has(GIVEN)
    # "Thanks, Priya" on one line thanks her; with a line between, it is signed by her.
    return len(text[span.end :].split()) <= 12 and not pattern(r"thank.*[ ]\Z").search(cue[0])


def _other_mentions(text: str, words: Sequence[Word], found: Sequence[Clue]) -> Iterator[Clue]:
    """A name that was plain in one place is the same name where nothing points to it."""
    known = {part: clue for clue in found for part in clue.subject.split()}
    for index, word in enumerate(words):
        if clue := known.get(word.form):
            parts = clue.subject.split()
            row = words[index : index + len(parts)]
            if len(parts) > 1 and [other.form for other in row] == parts:
                yield replace(clue, span=Span(word.span.start, row[-1].span.end))
            is_capital_name = word.is_capital and clue.kind == "person" and not word.is_small
            is_unusual = (
                not word.entry.is_ordinary and not word.is_never_name and len(word.form) > 2
            )
            is_same_case = word.is_capital or not clue.span.of(text)[0].isupper()
            if is_capital_name or is_unusual or (word.is_rare and len(parts) == 1 and is_same_case):
                yield replace(clue, span=word.span, subject=word.form)


def _before(source: str, text: str, span: Span) -> bool:
    return bool(pattern(source).match(text, max(0, span.start - 60), span.start))


def _after(source: str, text: str, span: Span) -> bool:
    return bool(pattern(source).match(text, span.end))
