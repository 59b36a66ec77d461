from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch
import transformers
from writers import CASUAL, FORMAL

from ownhand.errors import Cancelled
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
    return LanguageModel(model_folders["suggest"], choose_device("cpu"))


@pytest.fixture(params=["exact_model", "quantized"])
def model(request, model_folders):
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
    seen = torch.ones(len(tokens), len(tokens), dtype=torch.bool).tril()
    logits = quantized.network.read(quantized.network.new_cache(len(seen)), tokens, seen, len(seen))
    exact, found = reference(tokens), logits.log_softmax(1).numpy()
    # Over every token that could come next: on the one that does, chance alone moves it by 1%.
    assert np.exp((np.exp(exact) * (exact - found)).sum(1).mean()) < 1.02


def test_half_precision_which_a_gpu_uses_does_not_overflow(model_folders, reference):
    model = LanguageModel(model_folders["suggest"], choose_device("cpu"), dtype=torch.float16)
    tokens = tokens_of(model, CASUAL)[:12]
    found = model.next_probabilities(tokens)
    assert found == pytest.approx(np.exp(reference(tokens)[-1]), abs=5e-3)


def test_typing_and_backspacing_read_only_what_differs(model, monkeypatch):
    context, sizes, read = tokens_of(model, FORMAL[:4]), [], model.network.read
    context = context[:40]
    typed, retyped = ([*context, *model.encode(text)] for text in (" It is a", " It was"))
    model.next_probabilities(context)

    def counted(cache, tokens, *rest):
        sizes.append(len(tokens))
        return read(cache, tokens, *rest)

    monkeypatch.setattr(model.network, "read", counted)
    for tokens in (typed, typed[:-1], retyped, typed):
        model.next_probabilities(tokens)
    assert sizes == [3, 1, 1]


def test_a_reading_that_is_stopped_leaves_a_sound_cache(exact_model, reference):
    old, new = (tokens_of(exact_model, own) for own in (CASUAL[:2], [CASUAL[0], *FORMAL[:4]]))
    exact_model.next_probabilities(old[:-1])

    def stop_soon(done):
        if done > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        exact_model.next_probabilities(new, stop_soon)
    for tokens in (new, old):
        found = exact_model.next_probabilities(tokens)
        assert found == pytest.approx(np.exp(reference(tokens)[-1]), abs=1e-4)


def test_two_threads_each_get_their_own_answers(exact_model, reference):
    texts = [tokens_of(exact_model, own) for own in (CASUAL[:6], FORMAL[:3])]

    def answers(tokens):
        return [exact_model.next_probabilities(tokens[:end]) for end in (-2, -1)]

    with ThreadPoolExecutor(2) as pool:
        found = list(pool.map(answers, texts))
    for tokens, own in zip(texts, found, strict=True):
        assert np.array(own) == pytest.approx(np.exp(reference(tokens)[-3:-1]), abs=1e-4)


def test_a_repeatable_reading_owes_nothing_to_what_was_read_before(quantized):
    tokens, fresh = tokens_of(quantized, FORMAL[:4]), quantized.twin()
    for size in (28, 29, 70, len(tokens)):
        quantized.next_probabilities(tokens[:size])
    for _ in range(2):
        quantized.read_repeatably(tokens)
        assert np.array_equal(*(own.next_probabilities(tokens) for own in (quantized, fresh)))


@pytest.mark.gpu
@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_half_precision_on_cuda_agrees_with_the_cpu(model_folders, reference):
    model = LanguageModel(model_folders["suggest"], choose_device("cuda"))
    tokens = tokens_of(model, CASUAL)
    found = model.next_probabilities(tokens)
    assert found == pytest.approx(np.exp(reference(tokens)[-1]), abs=5e-3)
