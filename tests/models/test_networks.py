"""T5 and DeBERTa beside transformers, on small random weights."""

import pytest
import torch
import transformers

from benchmarks.gpu import random_models
from ownhand.errors import Cancelled
from ownhand.models import int8
from ownhand.models.deberta import Deberta
from ownhand.models.device import choose_device
from ownhand.models.generation import Decoder, Row, generate
from ownhand.models.masked_model import MaskedModel
from ownhand.models.paraphrase_model import ParaphraseModel
from ownhand.models.t5 import END, T5

CPU = choose_device("cpu")
SOURCES = [[9, 40, 7, 300, 12, END], [*range(50, 200), END]]
TARGETS = [[[5, 6, END], [7, 8, 9, 10, END]], [[*range(300, 340), END], [11, END]]]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    random_models.install(made := tmp_path_factory.mktemp("random"), "tiny", CPU)
    return made


@pytest.fixture(scope="module")
def t5(folder):
    return T5(folder / "writer", CPU, torch.float32)


@pytest.fixture(autouse=True)
def _no_gradients():
    with torch.no_grad():
        yield


def adapted(network, plain):
    """A random adapter for `network`, which is also added into the weights of `plain`."""
    torch.manual_seed(0)
    adapter, weights = {}, dict(plain.named_parameters())
    # DeBERTa's queries and keys of distances stay as they are, which a sum of weights cannot do.
    for layer in (name for name in network.shapes if not name.endswith(("query_proj", "key_proj"))):
        outputs, inputs = network.shapes[layer]
        down, up = torch.randn(2, inputs) / 10, torch.randn(outputs, 2) / 10
        adapter |= {f"{layer}.down": down, f"{layer}.up": up}
        weights[f"{layer}.weight"] += up @ down
    return adapter


def test_t5_with_an_adapter_gives_the_losses_of_transformers(folder, t5):
    plain = transformers.T5ForConditionalGeneration.from_pretrained(
        folder / "writer", dtype=torch.float32
    )
    found = t5.losses(SOURCES, TARGETS, adapted(t5, plain)).sum(2)
    expected = [
        [len(row) * plain(torch.tensor([source]), labels=torch.tensor([row])).loss for row in rows]
        for source, rows in zip(SOURCES, TARGETS, strict=True)
    ]
    assert torch.allclose(found, torch.tensor(expected), rtol=1e-4)


def test_deberta_with_an_adapter_gives_the_logits_of_transformers(folder):
    network = Deberta(folder / "entailment-deberta", CPU, torch.float32)
    plain = transformers.AutoModelForSequenceClassification.from_pretrained(
        folder / "entailment-deberta", dtype=torch.float32
    )
    head = {f"head.{name}": weight for name, weight in plain.classifier.named_parameters()}
    found = network.classify(SOURCES, adapted(network, plain) | head)
    expected = torch.cat([plain(torch.tensor([row])).logits for row in SOURCES])
    assert torch.allclose(found, expected, atol=1e-5)


def test_roberta_gives_the_logits_of_transformers(folder):
    model = MaskedModel(folder / "masked", CPU, torch.float32)
    plain = transformers.RobertaForMaskedLM.from_pretrained(folder / "masked")
    tokens, groups = SOURCES[0][:5], [[0, 4], [2]]
    logits = plain(torch.tensor([model.pair(tokens, group) for group in groups])).logits
    expected = logits[[0, 0, 1], [8, 12, 10]][:, model.vocabulary.writable]
    assert torch.allclose(torch.tensor(model.logits(tokens, groups)), expected, atol=1e-5)


def test_a_t5_of_the_first_kind_goes_on_as_in_transformers_once_a_row_has_ended(folder):
    model = ParaphraseModel(folder / "paraphrase", CPU, torch.float32)
    plain = transformers.T5ForConditionalGeneration.from_pretrained(folder / "paraphrase")
    advance = model.read([source[:-1] for source in SOURCES], 2)
    advance({0: model.start, 1: model.start})
    given = torch.tensor([[model.start, 7]])
    expected = plain(torch.tensor(SOURCES[1:]), decoder_input_ids=given).logits[:, 1]
    assert torch.allclose(torch.tensor(advance({1: 7})), expected[:, model.choices], atol=1e-4)


@pytest.mark.parametrize("count", [1, 2])
def test_rows_that_share_a_start_and_end_apart_score_as_if_read_whole(t5, count):
    wanted = [[[5, 6, 7, END], [5, 6, 8, 9, END], [5, END]], [[4, 4, END], [4, 4, END], [3] * 6]]

    def follow(rows, _):
        return [wanted[row.source][row.number][len(row.tokens)] for row in rows]

    rows = [row for own in generate(t5, {}, SOURCES[:count], 3, 6, follow) for row in own]
    assert [row.tokens for row in rows] == [*wanted[0], *wanted[1]][: len(rows)] and len(
        rows
    ) == 3 * count
    assert [row.is_finished for row in rows] == ([True] * 5 + [False])[: len(rows)]
    expected = t5.losses(SOURCES, wanted, {}).sum(2)[:count].flatten().tolist()
    assert [-sum(row.log_probabilities) for row in rows] == pytest.approx(expected, rel=1e-4)


def test_rows_that_fork_and_outgrow_their_room_score_as_if_read_whole(t5):
    decoder = Decoder(t5, {}, SOURCES[:1], room=1)
    for beginnings in ([[]], [[5], [6]], [[5, 7], [6, 7], [6, 8]]):
        scores = decoder.scores([Row(0, 0, tokens) for tokens in beginnings])
    expected = t5.losses(SOURCES[:1], [[[*tokens, END] for tokens in beginnings]], {})[0, :, -1]
    assert (-scores[:, END]).tolist() == pytest.approx(expected.tolist(), rel=1e-4)


def test_generating_can_be_cancelled(t5):
    def cancel(done):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        generate(t5, {}, SOURCES, 2, 9, lambda rows, _: [5] * len(rows), cancel)


def test_the_name_of_a_special_token_stays_text(t5):
    assert t5.tokenizer.token_to_id("</s>") not in t5.tokenizer.encode("a </s> b").ids


@pytest.mark.skipif(not int8.is_supported(), reason="needs an x86 processor")
def test_one_huge_activation_does_not_drown_the_rest_in_eight_bits():
    torch.manual_seed(0)
    inputs, weight = torch.randn(5, 256), torch.randn(32, 256)
    inputs[:, 3], weight[:, 3] = 100, 0
    exact = inputs @ weight.T
    error = int8.Weight(weight).times(int8.Inputs(inputs)) - exact
    # Rounded as they are, the others would be a third wrong.
    assert error.norm() < 0.15 * exact.norm()
