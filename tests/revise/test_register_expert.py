from random import Random

import numpy as np

from ownhand.revise.aims import Away
from ownhand.revise.candidate import Candidate
from ownhand.revise.energy import Energy
from ownhand.revise.register_expert import on_dimensions, register_moves
from ownhand.revise.sampler import anneal
from ownhand.revise.settings import Settings, Weights
from ownhand.revise.usage import Usage
from ownhand.style.habits.rates import HabitRates
from ownhand.style.register.features import DIMENSIONS, INDEX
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


def test_of_two_wordings_the_expert_takes_the_one_that_keeps_the_register(parser):
    text = "I think you should help us, because we can't do it."
    near = option(text, text, "I feel you should aid us, because we can't do it.")
    far = option(text, text, "Provision of assistance is requested in view of an inability.")

    def taken(weights):
        aim = Away(HabitRates({}, {}), Usage(), stop_at=0.0)
        energy = Energy(aim, None, Settings(weights=weights), None, parser)
        hopeful, landscape = energy.landscape([text], [near, far], np.zeros(len(DIMENSIONS)))
        return [hopeful[number] for number in anneal(landscape, Random(0))]

    assert taken(Weights(freshness=10, register=0)) == [far]
    assert taken(Weights(freshness=10)) == [near]
