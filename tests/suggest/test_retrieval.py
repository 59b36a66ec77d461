import pytest
from writers import CASUAL, FORMAL

from ownhand.style.style import Source
from ownhand.suggest.limits import Lists
from ownhand.suggest.prompt import passage_room
from ownhand.suggest.retrieval import PassageIndex

BEES = "The hives swarmed in May. Our oldest queen bee, Marigold, stayed in her hive."
SECRET = "The hives and the queen bee are at 12 Larkspur Road, Fernby."
DRAFT = (
    "I looked into the hives today, fearing that they had swarmed again, but our oldest queen bee,"
)


@pytest.fixture(scope="module")
def large(engine):
    """The samples on bees are too old to be among the latest."""
    return engine.suggesting.voice([Source((BEES, SECRET, *(CASUAL + FORMAL) * 2))], Lists())


def test_passages_come_best_first_and_one_shared_word_is_not_enough():
    samples = ["Swarms leave the hive.", BEES, "The queen opened a bridge.", *FORMAL]
    assert PassageIndex(samples).most_like(DRAFT) == [BEES, samples[0]]
    assert PassageIndex([]).most_like(DRAFT) == PassageIndex(["", "I do."]).most_like("") == []


def test_an_old_sample_on_the_subject_follows_the_latest_and_no_secret_does(engine, large):
    adapted = engine.suggesting.adapted(large)
    latest, prompt = adapted.prompt("").tokens, adapted.prompt(DRAFT)
    assert prompt.tokens[: len(latest)] == latest
    assert adapted.model.decode(prompt.tokens[len(latest) : prompt.draft_start]) == f"{BEES}\n\n"


def test_the_context_stays_from_key_to_key_and_within_its_room(engine):
    samples = [f"{BEES} It was {word} indeed." for word in " ".join(FORMAL).split()]
    adapted = engine.suggesting.adapted(engine.suggesting.voice([Source(tuple(samples))], Lists()))
    prompts = [adapted.prompt(DRAFT[:size]) for size in range(80, len(DRAFT))]
    (context,) = {tuple(prompt.tokens[: prompt.draft_start]) for prompt in prompts}
    assert 0 < len(context) - len(adapted.prompt("").tokens) <= passage_room(adapted.model)


def test_a_name_from_the_old_sample_is_suggested(engine, large):
    assert engine.suggesting.next_words(DRAFT, large, 1)[0].text.startswith(" Marigold")
    assert "Marigold" not in engine.suggesting.next_words(DRAFT, large, 1, subject="")[0].text
