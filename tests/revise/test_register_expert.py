from writers import FORMAL_POST

from ownhand.revise.candidate import Candidate
from ownhand.revise.register_expert import on_dimensions, register_moves
from ownhand.revise.settings import Settings, Weights
from ownhand.style.register.features import INDEX
from ownhand.text.edits import Edit, Span


def option(text, old, new):
    span = Span(text.index(old), text.index(old) + len(old))
    return Candidate(0, 0, (Edit(span, new, "", ""),), (old,), new)


def test_only_an_edit_that_changes_a_feature_moves_the_register(parser):
    text = "It rained. I don't think it is a huge problem, but we will see."
    options = [option(text, "don't", "do not"), option(text, ", but", " but")]
    moves = register_moves([text], options, parser)
    assert moves[0, INDEX["contractions"]] < 0 and on_dimensions(moves)[0, 0] < 0
    assert not moves[1].any()


def test_anonymize_drifts_less_with_the_expert(engine, formal):
    def drift(weights):
        settings = Settings(seed=0, weights=weights)
        (revision,) = engine.revising.revise("anonymize", [FORMAL_POST], formal, settings)
        assert revision.edits
        return engine.drift(FORMAL_POST, revision.text).distance

    assert drift(Weights()) < drift(Weights(register=0)) / 2
