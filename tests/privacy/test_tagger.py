import subprocess
import sys

import numpy as np
import pytest
import torch

from benchmarks.tagger import examples, training
from ownhand.privacy.decisions import Choice, Decisions
from ownhand.privacy.leaks import tagged, tagger
from ownhand.privacy.leaks.finder import find_leaks
from ownhand.privacy.post import Post
from ownhand.text.edits import Span


def treated(text, action):
    findings = find_leaks(text)
    choices = {finding.key: Choice(action) for finding in findings}
    return Post(text, tuple(findings)).result(Decisions(choices)).text


@pytest.mark.parametrize("case", [str, str.lower, str.upper])
@pytest.mark.parametrize(
    ("kind", "text", "core"),
    [
        ("role", "I used to restock their shelves, and it was never fresh.", "restock"),
        ("tenure", "I've been around since the first shop opened, and it was never so.", "since"),
        ("age", "I'm a few weeks shy of forty, and it shows.", "forty"),
        ("health", "I can't bend my left elbow, and they know it.", "elbow"),
        ("family", "I'm bringing up two girls alone, so it matters.", "two girls"),
        ("situation", "I was hauled into a meeting, and nobody said why.", "hauled"),
    ],
)
def test_what_no_rule_foresaw_is_flagged_and_left(kind, text, core, case, monkeypatch):
    text = case(text)
    (finding,) = find_leaks(text)
    assert (finding.kind, finding.default) == (kind, "keep")
    assert case(core) in finding.span.of(text)
    assert finding.span.end <= text.index(",")
    monkeypatch.setattr(tagged, "find", lambda *_: iter(()))
    assert find_leaks(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "She used to restock their shelves.",
        "He can't bend his left elbow, and they know it.",
        "They are bringing up two girls alone.",
        "I asked for a refund and I am still waiting.",
        "I think the new timetable is worse than the old one.",
        "My parcel came late and the box was wet.",
        "Nurses deserve a raise.",
    ],
)
def test_opinions_and_other_people_are_not_flagged(text):
    assert find_leaks(text) == []


def test_the_edits_leave_the_rest_of_the_sentence():
    text = "I can't bend my left elbow, and they know it."
    assert treated(text, "generalize") == "I [removed], and they know it."
    assert treated(text, "remove") == "I [removed], and they know it."


def test_a_finding_is_short_and_of_whole_words_however_sure_the_tagger_is(monkeypatch):
    def certain(words):
        return np.eye(len(tagger.KINDS), dtype=np.float32)[[2 * (w != "co") for w in words]]

    monkeypatch.setattr(tagged, "chances", certain)
    text = "co-directing plays for, " + "word " * 50
    spans = [clue.span.of(text) for clue in tagged.find(text, []) if clue]
    assert spans == ["co-directing plays", " ".join(["word"] * 10)]


def test_numpy_gives_what_torch_trained(tmp_path, monkeypatch, request):
    torch.manual_seed(0)
    networks = [training.Network().eval() for _ in range(2)]
    for network in networks:
        torch.nn.init.normal_(network.signs.weight[1:], std=0.3)
    monkeypatch.setattr(tagger, "WEIGHTS_FILE", tmp_path / "tagger.safetensors")
    training.save(networks, tagger.WEIGHTS_FILE)
    for cached in (tagger._weights, tagger._embedded):
        cached.cache_clear()
        request.addfinalizer(cached.cache_clear)
    words = ["i", "weld", "zqxv", "12", "."]
    with torch.no_grad():
        # Beside a longer sentence, so that it is padded.
        each = [net(*training.batched([words, words * 2]))[0, :5].softmax(1) for net in networks]
    assert tagger.chances(words) == pytest.approx(torch.stack(each).mean(0).numpy(), abs=2e-3)


def test_marks_become_spans(tmp_path):
    file = tmp_path / "marked.txt"
    file.write_text("# A comment\n\nI'm {a|34}, {r|a vet}.\nNo.\n", encoding="utf-8")
    assert list(examples.read_marked(file)) == [
        ("I'm 34, a vet.", [(Span(4, 6), "age"), (Span(8, 13), "role")]),
        ("No.", []),
    ]


def test_the_check_loads_neither_torch_nor_a_parser():
    code = (
        "import sys; from ownhand.privacy.leaks.finder import find_leaks;"
        "list(find_leaks('I weld.')); sys.exit(bool({'torch', 'spacy'} & {*sys.modules}))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
