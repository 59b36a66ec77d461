"""The tagger's word vectors: the similarity model's, cut down to their main directions."""

import numpy as np
import torch
from safetensors.numpy import save_file
from transformers import AutoModel, AutoTokenizer

from ownhand.models.catalogue import lookup, require
from ownhand.privacy.leaks.tagger import VECTORS_FILE, word_hash
from ownhand.text import lexicon

_SIZE = 64
_BATCH = 512
_ENDINGS = ("s", "es", "ed", "ing", "ly", "'s", "ness")
STEPS_PER_DEVIATION = 24


def write_vectors() -> None:
    words, full = _encoded()
    full -= full.mean(axis=0)
    directions = np.linalg.eigh(full.T @ full).eigenvectors[:, ::-1][:, :_SIZE]
    reduced = full @ directions
    rows = (reduced * STEPS_PER_DEVIATION / reduced.std()).round().clip(-127, 127)
    hashes, places = np.unique([0, *map(word_hash, words)], return_index=True)
    rows = np.vstack([np.zeros(_SIZE), rows])[places]
    save_file({"hashes": hashes.astype(np.uint32), "rows": rows.astype(np.int8)}, VECTORS_FILE)


@torch.inference_mode()
def _encoded() -> tuple[list[str], np.ndarray]:
    folder = require(lookup("similarity"))
    tokenizer, network = AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder)
    words = sorted(_words(set(tokenizer.vocab)), key=lambda w: (len(tokenizer.tokenize(w)), w))
    parts = []
    for start in range(0, len(words), _BATCH):
        batch = tokenizer(words[start : start + _BATCH], padding=True, return_tensors="pt")
        sums = (network(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1)
        parts.append(torch.nn.functional.normalize(sums, dim=1))
    return words, torch.cat(parts).numpy()


def _words(whole_tokens: set[str]) -> set[str]:
    """The lexicon without its names, and without rare forms whose stem can stand in for them."""
    entries = {word: lexicon.entry(word) for word in lexicon._rows() if " " not in word}
    listed = {word for word, entry in entries.items() if entry.has(lexicon.DICTIONARY)}

    def has_stem(word: str) -> bool:
        stems = (word.removesuffix(ending) for ending in _ENDINGS if word.endswith(ending))
        return any(stem in listed or f"{stem}e" in listed for stem in stems)

    used = {word for word, entry in entries.items() if entry.authors}
    return used | {word for word in listed if word in whole_tokens or not has_stem(word)}
