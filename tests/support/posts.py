"""Posts built by hand, so that a test does not depend on what the models find or propose."""

from ownhand import Edit, Span
from ownhand.privacy.finding import Finding
from ownhand.privacy.post import Post

TEXT = (
    "ppl say Sandra hid the log at Elm House, and Priya saw it. I told Sandra on Monday. "
    "He broke his hip, btw. They know me by the limp. The limp is new, cos of a fall."
)
RESULT = (
    "People say my manager hid the log at a care home, and a colleague saw it. My manager heard "
    "it from me one day. He broke his hip, by the way. Everyone knows me by the limp. The limp is "
    "new, because of a fall."
)
DETAILS = {
    "Sandra": ("person", "my manager"),
    "Priya": ("person", "a colleague"),
    "Elm House": ("employer", "a care home"),
    "on Monday": ("date", "one day"),
    "broke his hip": ("point", "was badly hurt"),
}
OFFERED = "A fall has left me with the limp.", "The limp came from a fall."


def span_of(words, text):
    return Span(start := text.index(words), start + len(words))


def finding(span, text, kind, stand_in):
    general, removal = (Edit(span, words, kind, "Why.") for words in (stand_in, "[removed]"))
    default = "keep" if kind == "point" else "generalize"
    return Finding(span, kind, "Why.", default, general, removal, span.of(text).casefold(), 0.2)


def finder(details):
    """Finds each phrase of `details`, which gives its kind and its stand-in."""

    def find(text):
        starts = ((at, w) for w in details for at in range(len(text)) if text.startswith(w, at))
        return [finding(Span(at, at + len(w)), text, *details[w]) for at, w in sorted(starts)]

    return find


def built_post():
    def edit(words, new, kind="rewording", *others):
        return Edit(span_of(words, TEXT), new, kind, "Why.", others)

    wording = (
        edit("ppl", "People", "wording"),
        edit("I told Sandra on Monday.", "My manager heard it from me one day."),
        edit("btw", "by the way", "wording"),
        edit("They know me by the limp.", "Everyone knows me by the limp."),
        edit("cos", "because", "wording"),
    )
    offers = (
        edit("He broke his hip, btw.", "Also, he broke his hip."),
        edit("The limp is new, cos of a fall.", OFFERED[0], "rewording", OFFERED[1]),
    )
    return Post(TEXT, tuple(finder(DETAILS)(TEXT)), wording, offers=offers)
