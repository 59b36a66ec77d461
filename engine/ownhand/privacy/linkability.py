"""Makes the linkability report."""

from collections.abc import Sequence
from statistics import NormalDist

from ownhand.models.parser import Parser
from ownhand.privacy.bands import FEWEST_WORDS, Band, bundled_bands
from ownhand.privacy.leaks import echoes
from ownhand.privacy.pointers import find_pointers, find_subjects
from ownhand.privacy.risk import Risk, ordinal
from ownhand.privacy.weighing import (
    FEWEST_HELD_BACK_WORDS,
    Weighing,
    own_words,
    weigh,
)
from ownhand.progress import Checkpoint, stages, unwatched
from ownhand.style.panel import Panel
from ownhand.style.strength import SUSPECTS
from ownhand.style.style import Style
from ownhand.text.sentences import count_words

_SHORT_TEXT = (
    "The text is too short to judge. Short posts can still be linked, above all several together."
)
_SHORT_PROFILE = "Your samples are too short to judge by. Add a few hundred words of your writing."


def measure_risk(
    text: str,
    me: Style,
    suspects: Sequence[Style],
    earlier: Sequence[str],
    panel: Panel,
    parser: Parser | None,
    checkpoint: Checkpoint = unwatched,
) -> Risk:
    stage = stages(checkpoint, weighing=2, linking=3, pointing=5)
    weighing = weigh(panel, text, stage["weighing"])
    among = len(suspects) + 1 if suspects else SUSPECTS
    band, rank = None, None
    if weighing.words < FEWEST_WORDS:
        lines = [_SHORT_TEXT]
    elif me.embeddings["verdict"].words < FEWEST_HELD_BACK_WORDS:
        lines = [_SHORT_PROFILE]
    else:
        band, rank, lines = _judged(weighing, me, suspects)
    stage["linking"](0.5)
    is_linked = None
    if earlier:
        is_linked, line = links_to(weighing, [own_words(post) for post in earlier])
        lines.append(line)
    pointers = find_pointers(text, me, panel, parser, stage["pointing"])
    found = tuple(pointers), tuple(find_subjects(text, me))
    return Risk(text, " ".join(lines), band, rank, among, *found, bool(earlier), is_linked)


def shares_wording(text: str, posts: Sequence[str]) -> bool:
    text = text.replace("’", "'")
    return any(echoes.rare_phrases(text, posts)) or any(echoes.misspellings(text, posts))


def _judged(
    weighing: Weighing, me: Style, suspects: Sequence[Style]
) -> tuple[Band, int, list[str]]:
    bands, z_score = bundled_bands(), weighing.z_score(me)
    band = bands.band(z_score, weighing.words)
    lines = [
        f"Of anonymized posts that link this {'weakly' if band == 'lower' else 'strongly'} by "
        f"style, our test attackers picked the writer out of {SUSPECTS} in "
        f"{bands.picked[band]:.0%} of tries; guessing gets {1 / SUSPECTS:.0%}. Someone with more "
        "of your writing, or of these posts, would do better."
    ]
    if not suspects:
        # This rank is only an estimate, so the report does not quote it.
        return band, 1 + round((SUSPECTS - 1) * NormalDist().cdf(-z_score)), lines
    rank, among = weighing.rank(me, suspects), len(suspects) + 1
    lines.append(f"Among you and your suspects, {among} in all, you come {ordinal(rank)}.")
    if among < SUSPECTS:
        lines.append(f"With so few, a guess alone finds you 1 time in {among}.")
    # To be the likeliest of the people who matter is never a low risk.
    return "middle" if band == "lower" and rank == 1 else band, rank, lines


def links_to(weighing: Weighing, earlier: Sequence[str]) -> tuple[bool | None, str]:
    bands = bundled_bands()
    if shares_wording(weighing.text, earlier):
        return True, "It shares a rare phrase or a misspelling with the earlier post."
    if min(weighing.words, sum(map(count_words, earlier))) < FEWEST_WORDS:
        return None, "This or the earlier post is too short to judge a link between them."
    if weighing.z_score_against(earlier) >= bands.link_z_score:
        return True, "It is more like the earlier post than most strangers' posts are."
    return False, (
        "The check cannot tell whether this links to the earlier post: it found no link, but "
        "it finds only "
        f"{bands.links_found:.0%} of true links."
    )
