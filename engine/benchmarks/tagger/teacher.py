"""Fine-tunes the similarity model on the invented examples, and has it label real sentences.

It is too large to bundle, but it knows English, and its labels pass some of that on.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import regex
import torch
from torch import Tensor, nn
from transformers import AutoModelForTokenClassification, AutoTokenizer

from benchmarks.tagger import examples
from benchmarks.tagger.examples import Example, Variations, batches
from ownhand.models.catalogue import lookup, require
from ownhand.privacy.leaks.clue import TAKEN, listed
from ownhand.privacy.leaks.tagger import KINDS

_ROUNDS, _BATCH = 22, 16
_INVENTED_EACH, _ORDINARY_EACH = 256, 64
_LABELLED = 24_000
_FIRST_PERSON = regex.compile(r"\b(?:i|im|ive|my|me|we|our)\b")
_TOPICS = ("jobs", "relatives", "bosses", "conditions", "treatments", "body_parts", "trade_verbs")


class Teacher:
    def __init__(self) -> None:
        folder = require(lookup("similarity"))
        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        self.network = AutoModelForTokenClassification.from_pretrained(
            folder, num_labels=len(KINDS)
        )
        # Words that no example has must stay comparable with those that some do.
        self.network.base_model.embeddings.requires_grad_(False)

    def scores(self, sentences: Sequence[Sequence[str]]) -> list[Tensor]:
        """For each word, the scores of its first piece."""
        unknown = self._tokenizer.unk_token
        rows = [[unknown if TAKEN in word else word[:30] for word in words] for words in sentences]
        batch = self._tokenizer(rows, is_split_into_words=True, padding=True, return_tensors="pt")
        found = []
        for number, logits in enumerate(self.network(**batch).logits):
            first = {word: i for i, word in reversed(list(enumerate(batch.word_ids(number))))}
            found.append(logits[[first.get(word, 0) for word in range(len(rows[number]))]])
        return found


def label(corpora: Path, output: Path) -> None:
    """`output` holds corpus text, and so belongs outside the project."""
    chance = random.Random(0)
    torch.manual_seed(0)
    real = examples.sentences_of(corpora, chance)
    teacher = _taught(examples.ordinary(real), chance)
    chosen = (words for text in _worth_labelling(real, chance) for words in examples.words_of(text))
    labelled: list[tuple[list[str], Tensor]] = []
    with torch.no_grad():
        for batch in batches(list(islice(chosen, _LABELLED)), 64, len, chance):
            labelled += zip(batch, teacher.scores(batch), strict=True)
    torch.save(labelled, output)


def _taught(ordinary: Iterator[Example], chance: random.Random) -> Teacher:
    teacher, variations = Teacher(), Variations(examples.invented(), chance)
    learning = [weights for weights in teacher.network.parameters() if weights.requires_grad]
    optimizer = torch.optim.AdamW(learning)
    steps = _ROUNDS * (_INVENTED_EACH + _ORDINARY_EACH) // _BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, 2.5e-4, steps, pct_start=0.1, anneal_strategy="linear"
    )
    teacher.network.train()
    for _ in range(_ROUNDS):
        drawn = [variations.draw() for _ in range(_INVENTED_EACH)]
        drawn += islice(ordinary, _ORDINARY_EACH)
        for batch in batches(drawn, _BATCH, lambda example: len(example.words), chance):
            scores = torch.cat(teacher.scores([example.words for example in batch]))
            kinds = torch.tensor([kind for example in batch for kind in example.kinds])
            optimizer.zero_grad()
            nn.functional.cross_entropy(scores, kinds).backward()
            nn.utils.clip_grad_norm_(learning, 1.0)
            optimizer.step()
            schedule.step()
    teacher.network.eval()
    return teacher


def _worth_labelling(real: Iterable[str], chance: random.Random) -> Iterator[str]:
    """Mostly where the writer meets work, family or health. The rest is nearly all about study."""
    topics = frozenset[str]().union(*map(listed, _TOPICS))
    for sentence in real:
        is_personal = bool(_FIRST_PERSON.search(sentence.lower()))
        is_topical = not topics.isdisjoint(regex.findall(r"\w+", sentence.lower()))
        if chance.random() < (1.0 if is_personal else 0.2) * (1.0 if is_topical else 0.2):
            yield sentence
