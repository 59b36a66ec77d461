from random import Random

import regex

from ownhand.privacy.leaks.finder import find_leaks
from ownhand.text.edits import Edit, Span
from ownhand.text.revision import Revision
from ownhand_desktop.review.diff_view import DiffView
from ownhand_desktop.review.edit_list import EditList
from ownhand_desktop.review.finding_list import FindingList

TEXT = "\n".join(f"line {number} 🙂 has ppl in it" for number in range(400))
EDITS = [Edit(Span(*m.span()), "people", "wording", "Why.") for m in regex.finditer("ppl", TEXT)]


def marked(view):
    """With what is struck out in brackets, and what is underlined in braces."""
    block, lines = view.document().begin(), []
    while block.isValid():
        parts = [(part.fragment().text(), part.fragment().charFormat()) for part in block.begin()]
        lines.append(
            "".join(
                f"[{text}]"
                if look.fontStrikeOut()
                else f"{{{text}}}"
                if look.fontUnderline()
                else text
                for text, look in parts
            )
        )
        block = block.next()
    return "\n".join(lines)


def test_the_diff_ends_at_the_last_choice_whatever_came_before(qtbot):
    view, random, chosen = DiffView(), Random(0), set(EDITS)
    qtbot.addWidget(view)
    for _ in range(30):
        chosen ^= set(random.sample(EDITS, random.choice([1, 1, 2, 300])))
        view.show_edits(TEXT, [edit for edit in EDITS if edit in chosen])
        # Otherwise the next choice comes while this one is still being drawn.
        if random.random() < 0.6:
            lines = zip(TEXT.split("\n"), EDITS, strict=True)
            wanted = "\n".join(
                line.replace("ppl", "[ppl] {people}") if edit in chosen else line
                for line, edit in lines
            )
            qtbot.waitUntil(lambda wanted=wanted: marked(view) == wanted)


def test_accepting_or_rejecting_all_is_one_choice(qtbot):
    edits, choices = EditList(), []
    qtbot.addWidget(edits)
    edits.show_revision(Revision(TEXT, tuple(EDITS), ()))
    edits.choice_changed.connect(lambda: choices.append(edits.accepted()))
    edits.set_all(is_accepted=False)
    edits.set_all(is_accepted=True)
    assert choices == [[], EDITS]


def test_a_detail_far_down_has_its_default_and_can_be_chosen_once_in_view(qtbot):
    text = "\n".join(f"write to desk{number}@example.com" for number in range(300))
    findings = find_leaks(text, (), (), ())
    last, details = findings[-1], FindingList()
    qtbot.addWidget(details)
    details.show()
    details.show_findings(text, findings)
    assert details.chosen == {finding: finding.default for finding in findings}
    assert last not in details.boxes and last.default != "keep"
    details.scrollToBottom()
    details.boxes[last].setCurrentText("Keep")
    assert [finding for finding, action in details.chosen.items() if action == "keep"] == [last]
