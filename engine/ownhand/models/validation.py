"""Decides which files of a folder are a model, and proves that it loads and runs."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from ownhand.errors import Cancelled, ModelError
from ownhand.models.catalogue import Kind, lookup, spacy_pipeline
from ownhand.models.integrity import sha256_of
from ownhand.progress import Checkpoint

# Weights in any other format are pickles, and .py files are code: neither is ever copied.
_SAFE_FILES = ("*.safetensors", "*.json", "*.txt", "*.model", "*.jinja")
STYLE_FILES = [*_SAFE_FILES, *(f"[0-9]*/{pattern}" for pattern in _SAFE_FILES)]
"""sentence-transformers keeps each further module in a numbered folder."""
_ARCHITECTURES = {
    "causal": ("a causal language model", ("ForCausalLM", "LMHeadModel")),
    "writer": ("a T5 model", ("T5ForConditionalGeneration",)),
    "masked": ("a RoBERTa masked language model", ("RobertaForMaskedLM",)),
    "seq2seq": ("a T5 model", ("T5ForConditionalGeneration",)),
    "entailment": ("a classifier for entailment", ("ForSequenceClassification",)),
}
_SENTENCE = "Thank you for the note."
_LONGEST_CAUSE = 200


def model_files(kind: Kind, folder: Path) -> tuple[Path, list[Path]]:
    """The model's own folder, which is `folder` or lies within it, and the files to copy."""
    if kind == "spacy":
        root = _pipeline(folder)
        files = [file for file in root.rglob("*") if file.suffix not in (".py", ".pyc")]
    else:
        root, patterns = folder, STYLE_FILES if kind == "style" else _SAFE_FILES
        files = [file for pattern in patterns for file in folder.glob(pattern)]
        if kind != "style":
            _require_architecture(kind, folder)
    return root, [file for file in files if file.is_file() and not file.name.startswith(".")]


def require_working(kind: Kind, copy: Path, source: str, checkpoint: Checkpoint) -> None:
    """`copy` is our own, since loading may write beside it. Errors speak of `source`."""
    from ownhand.models.device import OUT_OF_MEMORY, is_out_of_memory

    try:
        if not np.isfinite(_trial(kind, copy, checkpoint)).all():
            raise ValueError("its answers are not numbers")
    except Cancelled:
        raise
    # A network that does not fit its configuration fails with errors of every type.
    except Exception as error:
        if is_out_of_memory(error):
            raise ModelError(f"{OUT_OF_MEMORY} Nothing was changed.") from error
        cause: BaseException = error
        while isinstance(cause, ModelError) and cause.__cause__ and kind != "style":
            cause = cause.__cause__
        words = str(cause).replace(str(copy), source)
        if isinstance(cause, KeyError):
            words = f"its files lack {cause.args[0]}"
        if not isinstance(cause, ModelError):
            first_line = words.partition("\n")[0][:_LONGEST_CAUSE].rstrip(".")
            words = f"The model in {source} does not load: {first_line or type(cause).__name__}."
        raise ModelError(f"{words} Nothing was changed.") from error


def _trial(kind: Kind, folder: Path, checkpoint: Checkpoint) -> ArrayLike:
    """Loads the model on the CPU, and gives numbers that it computed."""
    if kind == "spacy":
        from ownhand.models.parser import Parser

        return [token.head for token in Parser(folder).parse(_SENTENCE)]
    from ownhand.models import language_model, masked_model, paraphrase_model
    from ownhand.models.device import choose_device
    from ownhand.models.style_models import load_style_model

    cpu = choose_device("cpu")
    match kind:
        case "causal":
            model = language_model.LanguageModel(folder, cpu)
            return model.next_probabilities([model.start, model.vocabulary.writable[-1]])
        case "masked":
            masked = masked_model.MaskedModel(folder, cpu)
            return masked.logits(masked.vocabulary.encode(_SENTENCE)[0], [[0]])
        case "seq2seq":
            t5 = paraphrase_model.ParaphraseModel(folder, cpu)
            return t5.read([t5.vocabulary.encode(_SENTENCE)[0]], 1)({0: t5.start})
        case "writer" | "entailment":
            return _require_exact(kind, folder, checkpoint)
        case "style":
            return load_style_model(folder, cpu).passages([_SENTENCE])


def _require_exact(name: str, folder: Path, checkpoint: Checkpoint) -> int:
    """On other weights of the same shape, an adapter would run and be silently wrong."""
    model = lookup(name)
    for file, (_, sha256) in model.files.items():
        if sha256_of(folder / file, checkpoint) != sha256:
            raise ModelError(f"{folder / file} is not that of {model.title}, which Ownhand needs.")
    return model.size


def _pipeline(folder: Path) -> Path:
    root = spacy_pipeline(folder)
    if not root or not (root / "parser").is_dir() or _read(root / "meta.json").get("lang") != "en":
        raise ModelError(f"{folder} holds no English spaCy pipeline with a parser.")
    return root


def _require_architecture(kind: Kind, folder: Path) -> None:
    if not any(folder.glob("*.safetensors")):
        raise ModelError(f"{folder} has no .safetensors weights, the only kind that Ownhand loads.")
    config = _read(folder / "config.json")
    if "auto_map" in config:
        raise ModelError(f"The model in {folder} needs code of its own, which Ownhand never runs.")
    wanted, architectures = _ARCHITECTURES[kind]
    if not any(name in str(config.get("architectures")) for name in architectures):
        raise ModelError(f"The model in {folder} is not {wanted}.")
    if not (folder / "tokenizer.json").is_file():
        raise ModelError(f"{folder} has no tokenizer.json.")


def _read(path: Path) -> dict[str, object]:
    try:
        return dict(json.loads(path.read_text(encoding="utf-8")))
    except (OSError, ValueError, TypeError) as error:
        raise ModelError(f"{path} is missing, or is not valid JSON.") from error
