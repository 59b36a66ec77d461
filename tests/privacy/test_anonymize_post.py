"""The one call that both front ends share, and its verdict."""

from contextlib import closing

import pytest
from reports import WORKPLACE_REPORT
from writers import CASUAL, CASUAL_POST, FORMAL, FORMAL_POST

from ownhand import InputError, Writer, posting
from ownhand.library import Library
from ownhand.privacy.decisions import Decisions
from ownhand.privacy.generalizer import Generalizer
from ownhand.privacy.verdict import assess

PAGER = (
    "I am the only vet at Brenmoor Farm. I am recovering from a mangled elbow, and they know it."
)


def test_details_come_first_and_the_verdict_follows_the_decisions(engine, casual):
    seen = []
    post = engine.anonymize_post(
        WORKPLACE_REPORT, casual, "quick", 0, on_piece=lambda so_far, _: seen.append(so_far)
    )
    assert seen[0].wording == () and "Denise" not in seen[0].text
    assert post.wording and "Denise" not in post.text and post.verdict.step != "details"
    worse = assess(post.result(post.untouched), post.verdict.link)
    assert (worse.level, worse.step, worse.meter) == ("high", "details", 3)
    assert "Denise" not in str(worse) and "safe" not in str(post.verdict)


def test_the_verdict_is_that_of_the_worst_own_profile_and_names_it(engine, casual, formal):
    writer = Writer(formal, name="work", other_styles={"chat": casual})
    verdict = engine.check_post(CASUAL_POST, writer).verdict
    assert verdict.link.profile == "chat" and "“chat”" in verdict.style
    assert engine.link(FORMAL_POST, writer).profile == "work"


def test_subjects_are_told_apart_from_style_and_common_words_are_not_marked(engine):
    me = engine.style([f"{sample} the kiln took minutes on my list" for sample in CASUAL])
    text = f"{CASUAL_POST}. the kiln needs a list and ten minutes"
    link = engine.link(text, me)
    subjects = {span.of(text) for pointer in link.subject_words for span in pointer.spans}
    style = {span.of(text) for pointer in link.risk.pointers for span in pointer.spans}
    assert subjects == {"kiln"} and not style & {"kiln", "list", "minutes"}


def test_a_profile_that_is_too_small_does_not_block_the_details(engine, one_salt):
    library = Library()
    library.add_text("tiny", "Just this.")
    for sample in FORMAL:
        library.add_text("work", sample)
    post = engine.check_post(PAGER, posting.load_writer(library, engine, "tiny", ()))
    assert post.verdict.step == "details" and "“tiny”" in post.verdict.style
    posting.mark_own(library, "work", True)
    assert posting.own_profiles(library) == ["tiny", "work"]
    assert (
        engine.link(FORMAL_POST, posting.load_writer(library, engine, "tiny", ())).profile == "work"
    )
    library.close()


def test_the_first_real_profile_is_the_writers_own_until_they_say_otherwise(engine, one_salt):
    with closing(Library()) as library:
        library.store.add_samples("example", [("Invented.", posting.MADE_UP)])
        for name, samples in (("chat", CASUAL), ("colleague", FORMAL)):
            library.store.add_samples(name, [(sample, "test") for sample in samples])
        writer = posting.load_writer(library, engine, "colleague", ())
        assert engine.link(CASUAL_POST, writer).profile == "chat"
        library.store.duplicate_profile("chat", "copy")
        posting.mark_own(library, "chat", False)
        assert posting.own_profiles(library) == []
        posting.mark_own(library, "copy", True)
        posting.merge_profiles(library, "copy", "colleague")
        assert posting.own_profiles(library) == ["colleague"]


@pytest.mark.parametrize("text", ["", " \n", "Der Vermieter hat die Heizung nicht repariert."])
def test_unusable_text_is_refused(engine, text):
    with pytest.raises(InputError, match=r"empty|English"):
        engine.anonymize_post(text)


def test_no_wording_of_the_rewriter_holds_a_detail(engine, formal, rewriter):
    text = "I told Denise Okoro about the problem, and she did not want to hear about it at all."
    post = engine.anonymize_post(text, formal, seed=0)
    post = engine.reword_post(post, post.result().marks[0].source, formal) if post.wording else post
    wordings = [(e.span, new) for e in post.wording for new in (e.replacement, *e.alternatives)]
    texts = [post.result(Decisions().with_wording(*pair)).text for pair in wordings]
    assert texts and all("someone" in text.lower() and "Denise" not in text for text in texts)


def test_stand_ins_are_kept_after_an_edit_that_touches_no_detail(engine, rewriter, monkeypatch):
    def write(generalizer, slots, checkpoint):
        written.append(slots.text)
        return ["my sister" if "sister" in slots.text else "someone"] * len(slots.slots)

    def is_written(end, opening="I told Sandra about the gate.", **options):
        written.clear()
        post = engine.anonymize_post(f"{opening} {end}", None, "quick", strength=0, **options)
        assert ("told my sister" in post.text) == ("sister" in end) and "Sandra" not in post.text
        return bool(written)

    monkeypatch.setattr(Generalizer, "stand_ins", write)
    written = []
    assert is_written("A sister should listen.")
    assert not is_written("A sister should really listen.")
    # The role is gone, the detail's own sentence has changed, and a seed.
    assert is_written("People should listen.")
    assert is_written("People should listen.", "I told Sandra about the door.")
    assert is_written("People should listen.", "I told Sandra about the door.", seed=0)
