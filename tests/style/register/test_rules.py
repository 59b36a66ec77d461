"""Each of the 67 features: where it must fire, in brackets, and a near miss where it must not."""

import pytest
import regex

from ownhand.style.register.analysis import analyze
from ownhand.style.register.features import FEATURES

CASES = {
    "past_tense": ("She [walked] home and [slept].", "She has walked home."),
    "perfect_aspect": (
        "They [have finished] and she[’s gone].",
        "I have a cold and she's singing.",
    ),
    "present_tense": ("He [likes] tea and we [prefer] coffee.", "He will like the tea."),
    "place_adverbials": ("They live [nearby] and work [abroad].", "The north is cold."),
    "time_adverbials": ("It rained [yesterday] and will [again] [soon].", "I took the late bus."),
    "first_person_pronouns": ("[I] told [my] boss about [us].", "The US closed a mine."),
    "second_person_pronouns": ("Did [you] lose [your] keys?", "The young man left."),
    "third_person_pronouns": ("[She] gave [them] [his] book.", "It is over there."),
    "pronoun_it": ("I dropped [it] and [it] broke.", "She runs the IT department."),
    "demonstrative_pronoun": ("[This] is odd, and I said [that].", "This dog knows that I left."),
    "indefinite_pronoun": ("[Nobody] saw [anything].", "Some people saw one thing."),
    "proverb_do": ("She [did] the dishes.", "She did not wash the dishes."),
    "wh_question": ("[Why] did you leave? [Who] called?", "When he left, I knew why."),
    "nominalization": ("The [payment] was a [formality].", "I left the city in a moment."),
    "gerunds": ("[Swimming] is good for you.", "The king is swimming."),
    "other_nouns": ("The [dog] followed [Anna].", "Someone made a payment."),
    "agentless_passive": ("The house [was sold] last year.", "The house was sold by the bank."),
    "by_passives": ("The house [was sold by] the bank.", "The house was sold last year."),
    "be_main_verb": ("The soup [is] cold.", "The soup is boiling."),
    "existential_there": ("[There] is a problem.", "We went there by bus."),
    "that_verb_comp": ("She [said that] it was late.", "The trouble is that I lost that."),
    "that_adj_comp": ("I am [glad that] you came.", "It was not that cold."),
    "wh_clause": ("I [know what] she wants.", "What does she want?"),
    "infinitives": ("We want [to leave].", "We went to London."),
    "present_participle": ("[Waving] his hat, he left the room.", "He was waving his hat."),
    "past_participle": ("[Built] in a week, the house stood for years.", "It was built in a week."),
    "past_participle_whiz": ("The [fee charged] by the bank is high.", "The bank charged a fee."),
    "present_participle_whiz": ("The [man waiting] outside is my uncle.", "The man is waiting."),
    "that_subj": ("The dog [that] bit me ran off.", "The dog that I saw ran off."),
    "that_obj": ("The dog [that] I saw ran off.", "The dog that bit me ran off."),
    "wh_subj": ("The man [who] came was tall.", "The book which I read was long."),
    "wh_obj": ("The book [which] I read was long.", "The man who came was tall."),
    "pied_piping": ("This is the house [in which] I grew up.", "It is the house which I live in."),
    "sentence_relatives": ("He left early, [which] annoyed me.", "I know which bus to take."),
    "because": ("I left [because] it rained.", "I left because of the rain."),
    "though": ("[Although] it rained, we went out.", "It was fine, though."),
    "if": ("[If] it rains we stay, [unless] you object.", "When it rains we stay."),
    "other_adv_sub": ("She read [while] he cooked.", "She left a while ago because it rained."),
    "prepositions": ("The keys are [on] the table [in] the hall.", "I want to give up."),
    "adj_attr": ("It is a [big] [red] barn.", "The barn is big."),
    "adj_pred": ("The barn is [big].", "These are big barns."),
    "adverbs": ("She [often] sings [loudly].", "She is not a friendly person."),
    "type_token": ("[The] [cat] [saw] the cat.", "?!"),
    "mean_word_length": ("It was an [extraordinary] day.", "It was a short day."),
    "conjuncts": ("[However], it failed. [As a result], we left.", "I would rather add a result."),
    "downtoners": ("It is [slightly] bent and [nearly] broken.", "It is near the bar."),
    "hedges": ("[Maybe] it is [sort of] odd.", "It is a kind of tea, and not my kinda thing."),
    "amplifiers": ("It is [very] old and [completely] dry.", "That is the very thing."),
    "emphatics": ("It is [really] [so good], and I [do like] it.", "I do not want a just war."),
    "discourse_particles": (
        "[Well], we tried. [Anyway], it is over.",
        "Now that she sings well, we listen.",
    ),
    "demonstratives": ("[This] dog likes [those] shoes.", "This is what he said that I did."),
    "modal_possibility": ("It [might] rain, so we [ca]n't go.", "I opened a can in May."),
    "modal_necessity": ("You [should] go, and I [must] stay.", "You will go."),
    "modal_predictive": ("It [will] rain and she[’ll] stay.", "He wrote a will."),
    "verb_public": ("She [said] no and [denied] it.", "The report was long."),
    "verb_private": ("I [think] she [knew].", "It was a kind thought."),
    "verb_suasive": ("They [urged] us to stay and [proposed] a vote.", "The demand is high."),
    "verb_seem": ("It [seems] fine and [appeared] new.", "Her appearance changed."),
    "contractions": ("I [don't] think [it's] late.", "Anna's dog does not bark."),
    "that_deletion": ("I [think it] works.", "I think that it works."),
    "stranded_preposition": (
        "That is the man I was talking [to].",
        "I was talking to the man at 1:00",
    ),
    "split_infinitive": ("I want [to really understand] it.", "I really want to understand it."),
    "split_auxiliary": ("She [has often said] so.", "She has not said so often."),
    "phrasal_coordination": ("We ate [bread and butter].", "We ate and she left."),
    "clausal_coordination": ("We ate, [and] she left.", "We ate bread and butter."),
    "neg_synthetic": ("There is [no] milk.", "No, there is not any milk."),
    "neg_analytic": ("It is [not] late and I do[n't] care.", "There is no milk."),
}
AS_PEOPLE_TYPE = [
    ("first_person_pronouns", "[i] think [i]m late"),
    ("second_person_pronouns", "are [u] coming with us"),
    ("contractions", "i [dont] know and i [cant] ask"),
    ("neg_analytic", "I do[n’t] know."),
    ("because", "i left [bc] it rained"),
    ("because", "I stayed [cause] that's the cause I like."),
    ("because", "It was built in 500 BC, [because] it rained."),
    ("though", "I like it. [Although], it is late."),
    ("discourse_particles", "[Well] that is odd."),
    ("gerunds", "[Funding] is what is lacking."),
    ("though", "we went out, even [tho] it rained"),
    ("hedges", "it is [kinda] late"),
    ("past_tense", "😀 She [walked] home.\r\n\r\nHe [stayed]."),
]
# The tagger or the parser misleads on these. Those without brackets must not fire.
HARD_CASES = [
    ("gerunds", "We pay the rent through Online [Banking]."),
    ("gerunds", "She works in the School of [Nursing]."),
    ("gerunds", "Harding met Fleming in Beijing before Thanksgiving."),
    ("gerunds", "We spoke to Mrs Browning about Ryan Gosling."),
    ("other_nouns", "She works in the [School] of Nursing."),
    ("wh_clause", "Cats [notice when] you are sad."),
    ("wh_clause", "Do you [remember when] we painted the shed?"),
    ("wh_clause", "She smiled, though she never [explained why]."),
    ("wh_clause", "She left when it rained, and he stayed where he was."),
    ("wh_clause", "What is the last thing you do when the bus comes?"),
    ("discourse_particles", "He ate nine pies. [Now] that's an appetite."),
    ("discourse_particles", "Now that the data is in, we can start."),
    ("discourse_particles", "It was, [well], odd."),
    ("discourse_particles", "Who asked you, anyway?"),
]


def marked(parser, name, text):
    for span in reversed(analyze(text, parser).spans[name]):
        text = f"{text[: span.start]}[{span.of(text)}]{text[span.end :]}"
    return text


def test_every_feature_has_cases():
    assert list(CASES) == [feature.name for feature in FEATURES]
    assert len(CASES) == 67


@pytest.mark.parametrize(
    ("name", "expected"), [*((name, fires) for name, (fires, _) in CASES.items()), *AS_PEOPLE_TYPE]
)
def test_must_fire(parser, name, expected):
    assert "[" in expected
    assert marked(parser, name, regex.sub(r"[\[\]]", "", expected)) == expected


@pytest.mark.parametrize("name", CASES)
def test_must_not_fire(parser, name):
    text = CASES[name][1]
    assert marked(parser, name, text) == text


@pytest.mark.parametrize(("name", "expected"), HARD_CASES)
def test_hard_cases(parser, name, expected):
    assert marked(parser, name, regex.sub(r"[\[\]]", "", expected)) == expected
