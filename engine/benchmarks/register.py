"""Register analysis: against pybiber, on texts of known kinds, and against the parse's cost."""

import json
import logging
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from benchmarks.rows import read_rows
from ownhand.errors import OwnhandError
from ownhand.models.catalogue import lookup, require
from ownhand.models.parser import Parser
from ownhand.style.register.analysis import Analysis, analyze
from ownhand.style.register.counting import Vector
from ownhand.style.register.features import DIMENSIONS, FEATURES
from ownhand.text.sentences import count_words

TEXTS_A_REGISTER = 200
_MOST_WORDS = 2000
_AGREEMENT = 0.9
_TIMED_TEXTS = 40
# The registers that are drawn beside a draft, under the names that the user sees.
_LANDMARKS = {
    "conversation": "gum conversation",
    "forums": "core ID",
    "fiction": "gum fiction",
    "opinion blogs": "core OP",
    "news": "core NA",
    "academic": "gum academic",
}


def report(corpora: Path, count: int, reference: Path | None = None) -> None:
    """On `count` texts of each register. `reference` is a file for the Insight panel's norms."""
    parser = Parser(require(lookup("parser")))
    texts = _sample(corpora, "core", count) | _sample(corpora, "gum", count)
    core = [kind for kind in texts if kind.startswith("core")]
    core_texts = [text for kind in core for text in texts[kind]]
    # First, or the collector's passes over all the analyses would be timed too.
    _report_cost(parser, core_texts[:: max(len(core_texts) // _TIMED_TEXTS, 1)])
    analyses = {kind: [analyze(text, parser) for text in own] for kind, own in texts.items()}
    _report_registers(analyses)
    if reference:
        reference.write_text(json.dumps(_reference(analyses), indent=1) + "\n", encoding="utf-8")
    ours = _rates([analysis for kind in core for analysis in analyses[kind]])
    theirs = pybiber_rates(core_texts)
    _report_agreement(ours, theirs)


def pybiber_rates(texts: Sequence[str]) -> Vector:
    """[texts, 67], from pybiber's own parse and with its defaults."""
    import spacy

    try:
        import polars
        import pybiber
    except ImportError as error:
        raise OwnhandError('This needs pybiber: pip install -e ".[benchmarks]"') from error
    logging.getLogger("pybiber").setLevel(logging.WARNING)
    model = spacy.load(require(lookup("parser")), disable=["ner"])
    names = [f"{number:06}" for number in range(len(texts))]
    corpus = polars.DataFrame({"doc_id": names, "text": texts})
    tokens = pybiber.CorpusProcessor().process_corpus(corpus, model, show_progress=False)
    return np.array(pybiber.biber(tokens).sort("doc_id").drop("doc_id").to_numpy(), np.float64)


def _sample(corpora: Path, name: str, count: int) -> dict[str, list[str]]:
    texts: defaultdict[str, list[str]] = defaultdict(list)
    for row in read_rows(corpora, name, ("register", "text")):
        texts[f"{name} {row['register']}"].append(row["text"])
    return {kind: [*map(_opening, texts[kind][:count])] for kind in sorted(texts)}


def _opening(text: str) -> str:
    if count_words(text) <= _MOST_WORDS:
        return text
    return text.removesuffix(text.split(None, _MOST_WORDS)[-1]).rstrip()


def _rates(analyses: Sequence[Analysis]) -> Vector:
    return np.array([list(analysis.features.values()) for analysis in analyses])


def _centre(analyses: Sequence[Analysis]) -> Vector:
    centre: Vector = np.mean([analysis.dimensions for analysis in analyses], axis=0)
    return centre


def _report_registers(analyses: Mapping[str, Sequence[Analysis]]) -> None:
    print(f"{'':18}texts" + "".join(f"{dimension.high:>12}" for dimension in DIMENSIONS))
    for kind, own in analyses.items():
        print(f"{kind:18}{len(own):5}" + "".join(f"{score:12.1f}" for score in _centre(own)))
    spreads = np.std([one.dimensions for own in analyses.values() for one in own], axis=0)
    print(f"{'deviation of texts':23}" + "".join(f"{spread:12.1f}" for spread in spreads))


def _reference(analyses: Mapping[str, Sequence[Analysis]]) -> dict[str, object]:
    rates = _rates([analysis for own in analyses.values() for analysis in own])
    return {
        "landmarks": {
            name: _centre(analyses[kind]).round(1).tolist() for name, kind in _LANDMARKS.items()
        },
        "usual": {
            feature.name: [round(own.mean(), 3), round(own.std(), 3)]
            for feature, own in zip(FEATURES, rates.T, strict=True)
        },
    }


def _report_cost(parser: Parser, texts: Sequence[str]) -> None:
    """The two take turns, so that a busy machine slows both alike."""
    parsing = analyzing = 0.0
    for text in texts:
        parser.parse(text)  # Or only the first of the two would pay for new words.
        start = time.process_time()
        parser.parse(text)
        middle = time.process_time()
        analyze(text, parser)
        parsing, analyzing = parsing + middle - start, analyzing + time.process_time() - middle
    print(
        f"{sum(map(count_words, texts))} words: parse {parsing:.2f} CPU s, "
        f"analysis with its parse {analyzing:.2f} CPU s, ratio {analyzing / parsing:.2f}"
    )


def _report_agreement(ours: Vector, theirs: Vector) -> None:
    found = {
        feature.name: float(np.corrcoef(first, second)[0, 1])
        for feature, first, second in zip(FEATURES, ours.T, theirs.T, strict=True)
    }
    agreeing = [name for name, value in found.items() if value >= _AGREEMENT]
    print(
        f"r >= {_AGREEMENT} with pybiber on {len(ours)} texts: {len(agreeing)} of {len(found)}; "
        f"median r {np.nanmedian(list(found.values())):.3f}"
    )
    for name, value in found.items():
        if name not in agreeing:
            print(f"  {name:26}{value:.3f}")
