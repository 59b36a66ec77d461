from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
import transformers
from writers import CASUAL, FORMAL

from ownhand.errors import Cancelled
from ownhand.models.causal.onnx_network import OnnxNetwork
from ownhand.models.device import choose_device
from ownhand.models.language_model import LanguageModel


def tokens_of(model, texts):
    return [model.start, *model.encode("\n\n".join(texts))]


@pytest.fixture(scope="module")
def reference(model_folders):
    """Log probabilities from plain transformers in full precision, with no cache."""
    plain = transformers.AutoModelForCausalLM.from_pretrained(
        model_folders["suggest"], dtype=torch.float32
    )

    @torch.inference_mode()
    def read(tokens):
        return plain(torch.tensor([tokens])).logits[0].log_softmax(1).numpy()

    return read


@pytest.fixture(scope="module")
def quantized(model_folders):
    model = LanguageModel(model_folders["suggest"], choose_device("cpu"))
    assert isinstance(model._network, OnnxNetwork)
    return model


@pytest.fixture(params=["exact_model", "quantized"])
def model(request):
    return request.getfixturevalue(request.param)


def test_a_special_token_in_the_text_stays_text(model):
    assert model.start not in model.encode("a <|endoftext|> b.")


def test_the_static_cache_gives_what_plain_transformers_gives(exact_model, reference):
    context = tokens_of(exact_model, CASUAL)
    exact_model.next_probabilities([*context, *exact_model.encode(" something else")])
    tokens = [*context, *exact_model.encode(" i dont")]
    cached = exact_model.next_probabilities(tokens)
    assert cached == pytest.approx(np.exp(reference(tokens)[-1]), abs=1e-4)


def test_eight_bits_keep_the_perplexity_within_two_percent(quantized, reference):
    tokens = tokens_of(quantized, [*CASUAL, *FORMAL])
    (found,) = quantized.log_likelihoods(tokens[:1], [tokens[1:]])
    expected = reference(tokens[:-1])[range(len(tokens) - 1), tokens[1:]].sum()
    assert np.exp((expected - found) / len(tokens)) == pytest.approx(1, abs=0.02)


def test_typing_and_backspacing_read_only_what_differs(model, monkeypatch):
    context, sizes, read = tokens_of(model, FORMAL[:4]), [], model._network.read
    context = context[:40]
    typed, retyped = ([*context, *model.encode(text)] for text in (" It is a", " It was"))
    model.next_probabilities(context)

    def counted(cache, tokens, *rest):
        sizes.append(len(tokens))
        return read(cache, tokens, *rest)

    monkeypatch.setattr(model._network, "read", counted)
    for tokens in (typed, typed[:-1], retyped, typed):
        model.next_probabilities(tokens)
    assert sizes == [3, 1, 1]


def test_reading_ahead_keeps_the_cache_and_goes_on_where_it_stopped(
    exact_model, reference, monkeypatch
):
    model, sizes, read = exact_model, [], exact_model._network.read
    old, new = (tokens_of(model, [CASUAL[7], *own]) for own in (CASUAL[:1], FORMAL[5:7]))
    shared = len(tokens_of(model, [CASUAL[7], "I"])) - 1
    model.next_probabilities(old[:-1])

    def counted(cache, tokens, *rest):
        sizes.append(len(tokens))
        return read(cache, tokens, *rest)

    def stop_soon(done):
        if len(sizes) == 2:
            raise Cancelled

    monkeypatch.setattr(model._network, "read", counted)
    with pytest.raises(Cancelled):
        model.read_ahead(new[:-1], stop_soon)
    before = model.next_probabilities(old)
    model.read_ahead(new[:-1])
    after = model.next_probabilities(new)
    assert sizes[2] == sizes[-1] == 1 and sum(sizes) == 1 + len(new) - shared
    expected = [np.exp(reference(tokens)[-1]) for tokens in (old, new)]
    assert np.array([before, after]) == pytest.approx(np.array(expected), abs=1e-4)


def test_two_threads_each_get_their_own_answers(exact_model, reference):
    texts = [tokens_of(exact_model, own) for own in (CASUAL[:6], FORMAL[:3])]

    def answers(tokens):
        return [exact_model.next_probabilities(tokens[:end]) for end in (-2, -1)]

    with ThreadPoolExecutor(2) as pool:
        found = list(pool.map(answers, texts))
    for tokens, own in zip(texts, found, strict=True):
        assert np.array(own) == pytest.approx(np.exp(reference(tokens)[-3:-1]), abs=1e-4)


def test_a_branch_owes_nothing_to_its_neighbour_or_to_what_was_typed(model):
    stem = tokens_of(model, FORMAL[:4])

    def following(neighbour):
        return model.branch(stem).extend([model.encode(neighbour), model.encode(" So it")])[1]

    first = following(" We left")
    for size in range(28, 40):
        model.next_probabilities(stem[:size])
    assert np.array_equal(following(" It is"), first)


def test_branches_give_what_separate_passes_give_and_leave_the_cache(exact_model):
    model = exact_model
    stem = tokens_of(model, FORMAL[:1])
    endings = [model.encode(text) for text in (" We stayed indoors all day.", " So it goes.")]
    model.branch(stem[:9])
    together = model.log_likelihoods(stem, endings)
    assert model._current.tokens == stem[:9]
    apart = [model.log_likelihoods(stem, [ending])[0] for ending in endings]
    assert together == pytest.approx(apart, rel=0.01)

    branches = model.branch(stem)
    branches.extend([endings[0][:1], endings[1][:2]])
    _, later = branches.extend([[], endings[1][2:3]])
    expected = model.next_probabilities([*stem, *endings[1][:3]])
    assert np.exp(later[0]) == pytest.approx(expected, abs=5e-3)


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_half_precision_on_cuda_agrees_with_the_cpu(model_folders, reference):
    model = LanguageModel(model_folders["suggest"], choose_device("cuda"))
    tokens = tokens_of(model, CASUAL)
    found = model.next_probabilities(tokens)
    assert found == pytest.approx(np.exp(reference(tokens)[-1]), abs=5e-3)
