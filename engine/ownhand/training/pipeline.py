"""Everything that `ownhand train` does, in order."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from safetensors.numpy import load_file, save

from ownhand.errors import InputError
from ownhand.models.device import Device
from ownhand.models.parser import Parser
from ownhand.progress import Checkpoint, stages, unwatched
from ownhand.style.calibration import LINEUPS
from ownhand.style.habits.rates import Tally, combined, tally
from ownhand.style.panel import CALIBRATION_FILE, HABITS_FILE
from ownhand.style.scorers import embedder, load_scorer, scorer_file, vocabulary_of
from ownhand.style.views import VIEWS, split
from ownhand.text.document import Document
from ownhand.training.calibrate import calibrate
from ownhand.training.contrastive import train_encoder
from ownhand.training.corpus import FEWEST_POSTS, TRAINING_CORPORA, Author, read_corpus
from ownhand.training.regression import train_regressor
from ownhand.training.statistics import fit_cohort, fit_weights, usual_rates
from ownhand.training.table import Writer, tabulate

_FEWEST_AUTHORS = 10
_MOST_PASSAGES = 80
_MOST_PARSED_TEXTS = 40
# Columns for n-grams that training never saw. They matter most on other kinds of writing.
_SPARE = {"characters": 32_768, "phrases": 32_768}


def train(
    corpora: Path,
    output: Path,
    parser: Parser,
    device: Device,
    steps: int,
    seed: int,
    checkpoint: Checkpoint = unwatched,
) -> None:
    """A scorer whose file is already in `output` is kept, so a stopped run can go on."""
    authors = [a for name in TRAINING_CORPORA for a in read_corpus(corpora, name)]
    fit, cohort, calibration = (
        [a for a in authors if a.role == role and len(a.posts) >= FEWEST_POSTS]
        for role in ("fit", "cohort", "calibration")
    )
    if min(map(len, (fit, cohort, calibration))) < _FEWEST_AUTHORS:
        raise InputError(f"Training needs about 150 authors with {FEWEST_POSTS} posts or more.")
    output.mkdir(parents=True, exist_ok=True)

    stage = stages(checkpoint, cohort=3, encoder=7, regressor=5, parsing=3, calibrating=2)
    cohort_writers, tallies = _parsed(cohort, parser, stage["cohort"])
    _write_json(output / HABITS_FILE, usual_rates(tallies))

    fit_writers = [*map(_passages, fit)]
    for name in LINEUPS["full"]:
        if scorer_file(output, name).exists():
            continue
        if name == "encoder":
            topics = [author.topic for author in fit]
            arrays = train_encoder(fit_writers, topics, steps, seed, device, stage["encoder"])
        else:
            # Only the cohort is parsed, which is enough for the few features of grammar.
            who, writers = (cohort, cohort_writers) if name == "grammar" else (fit, fit_writers)
            arrays = fit_weights(VIEWS[name], writers, [a.corpus for a in who], _SPARE.get(name, 0))
        vocabulary = vocabulary_of(arrays)
        table = tabulate(VIEWS[name], vocabulary, cohort_writers)
        kinds = [author.corpus for author in cohort]
        spread = fit_cohort(embedder(arrays), table, kinds, vocabulary.spare)
        _write(scorer_file(output, name), save({**arrays, **spread}))
        stage["encoder"](1)

    if not scorer_file(output, "regressor").exists():
        encoder = load_file(scorer_file(output, "encoder"))
        wider = [*fit_writers, *map(_passages, _second_forum(corpora))]
        arrays = train_regressor(encoder, wider, (steps + 1) // 2, seed, device, stage["regressor"])
        _write(scorer_file(output, "regressor"), save(dict(arrays)))

    writers, _ = _parsed(calibration, parser, stage["parsing"])
    scorers = {name: load_scorer(output, name) for name in LINEUPS["full"]}
    kinds = [author.corpus for author in calibration]
    fitted = calibrate(scorers, writers, kinds, seed, stage["calibrating"])
    _write_json(output / CALIBRATION_FILE, {name: asdict(value) for name, value in fitted.items()})


def _second_forum(corpora: Path) -> list[Author]:
    """It is optional, and serves only the regressor."""
    is_there = (corpora / "stackexchange.jsonl.gz").exists()
    authors = read_corpus(corpora, "stackexchange") if is_there else []
    return [a for a in authors if a.role == "fit" and len(a.posts) >= FEWEST_POSTS]


def _passages(author: Author) -> Writer:
    return [passage for text in author.texts for passage in split(text)][:_MOST_PASSAGES]


def _parsed(
    authors: Sequence[Author], parser: Parser, checkpoint: Checkpoint
) -> tuple[list[Writer], list[Tally]]:
    writers: list[Writer] = []
    tallies = []
    for done, author in enumerate(authors):
        checkpoint(done / len(authors))
        texts = author.texts[:_MOST_PARSED_TEXTS]
        pairs = list(zip(texts, parser.parse_all(texts), strict=True))
        writers.append([passage for text, parse in pairs for passage in split(text, parse)])
        tallies.append(combined((tally(Document(text, parse)), 1) for text, parse in pairs))
    return writers, tallies


def _write_json(path: Path, entries: Tally | dict[str, dict[str, object]]) -> None:
    lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in entries.items())
    _write(path, ("{\n" + ",\n".join(lines) + "\n}\n").encode())


def _write(path: Path, content: bytes) -> None:
    partial = path.with_suffix(".part")
    partial.write_bytes(content)
    partial.replace(path)
