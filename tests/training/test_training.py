import numpy as np
import pytest
import torch
from corpora import write_corpus

from benchmarks.metrics import equal_error_rate
from ownhand import InputError
from ownhand.models.device import choose_device
from ownhand.style.learning import learn
from ownhand.style.panel import BUNDLED, Panel
from ownhand.style.regressor import Regressor
from ownhand.style.scorers import embedder, vocabulary_of
from ownhand.style.views import VIEWS, pool, split_all
from ownhand.training.augmentation import restyled
from ownhand.training.contrastive import contrastive_loss, train_encoder
from ownhand.training.corpus import TRAINING_CORPORA, read_corpus
from ownhand.training.pipeline import train
from ownhand.training.table import tabulate


def test_training_makes_a_panel_that_links_new_authors(tmp_path, parser):
    for name in TRAINING_CORPORA:
        write_corpus(tmp_path, name, authors=90, posts=16)
    write_corpus(tmp_path, "new", authors=12, posts=16)
    output = tmp_path / "panel"
    train(tmp_path, output, parser, choose_device(), steps=20, seed=0)
    # The rest are word tables, which no scorer depends on.
    bundled = {file.name for file in BUNDLED.glob("*.safetensors")}
    bundled |= {"calibration.json", "habits.json"}
    assert {file.name for file in output.iterdir()} == bundled

    panel, authors = Panel(choose_device(), output), read_corpus(tmp_path, "new")
    styles = [learn(author.texts[:8], panel, parser) for author in authors]
    readings = [panel.read(split_all(author.texts[8:], parser), "full") for author in authors]
    scores = np.array(
        [[panel.likeness(r, s.embeddings["whole"]) for s in styles] for r in readings]
    )
    assert equal_error_rate(scores) < 0.1
    assert np.median(np.diagonal(scores)) > 0.5 > np.median(scores)

    regressor, beginnings = Regressor(output), [author.texts[8] for author in authors]
    encoder = panel.bundled["encoder"]
    counts = [encoder.count(split_all(author.texts[:8])) for author in authors]
    vectors = [encoder.profiles(pool(own, [range(own.shape[0])]))[0] for own in counts]
    foretold = [regressor.agreements([("", beginnings)], vector)[0] for vector in vectors]
    assert equal_error_rate(np.array(foretold)) < 0.25


def test_steps_of_training_bring_an_authors_texts_together(tmp_path):
    write_corpus(tmp_path, "all", authors=90, posts=8)
    writers = [split_all(author.texts) for author in read_corpus(tmp_path, "all")]

    def loss_on_new_authors(steps):
        arrays = train_encoder(writers[:60], ["topic"] * 60, steps, 0, choose_device())
        table = tabulate(VIEWS["encoder"], vocabulary_of(arrays), writers[60:])
        halves = pool(table.counts, [half for rows in table.rows for half in (rows[:4], rows[4:])])
        return contrastive_loss(torch.tensor(embedder(arrays)(halves)))

    assert loss_on_new_authors(40) < 0.8 * loss_on_new_authors(1)


def test_a_twin_has_the_same_words_in_another_style():
    (twin,) = restyled(["It's late. We left, sadly."], np.random.default_rng(0))
    assert twin != "It's late. We left, sadly."
    assert "".join(filter(str.isalpha, twin.lower())) == "itslateweleftsadly"


def test_too_few_authors_are_refused(tmp_path, parser):
    for name in TRAINING_CORPORA:
        write_corpus(tmp_path, name, authors=5)
    with pytest.raises(InputError, match="150 authors"):
        train(tmp_path, tmp_path / "panel", parser, choose_device(), steps=1, seed=0)
