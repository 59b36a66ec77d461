"""Each rule, with texts where it must fire and texts where it must not."""

import pytest

from ownhand.style.habits.choice import habits
from ownhand.style.habits.clauses import bare_joins, sentence_breaks
from ownhand.style.habits.finder import find_choices
from ownhand.style.habits.rates import HabitRates, tally
from ownhand.text.document import Document

MUST_FIRE = [
    ("but_comma", "We rang the bell but got no answer.", "We rang the bell, but got no answer."),
    ("closing_comma", "We liked the soup too.", "We liked the soup, too."),
    (
        "join_clauses",
        "If it rains we may stay. That would be dull.",
        "If it rains we may stay; that would be dull.",
    ),
    ("apostrophe", "It's late.", "It’s late."),
    ("quotation_marks", "He said “no”.", 'He said "no”.'),
    ("ellipsis", "Well…", "Well..."),
    ("dash", "It was late - we left.", "It was late—we left."),
    ("slash", "Bring tea / coffee.", "Bring tea/coffee."),
    ("missing_apostrophe", "I dont know.", "I don't know."),
    ("missing_apostrophe", "I think its a trap.", "I think it's a trap."),
    ("sentence_spacing", "It rained.  We left.", "It rained. We left."),
    ("word_spacing", "It  rained.", "It rained."),
    ("line_end", "It rained. \n\nWe left.", "It rained.\n\nWe left."),
    ("blank_lines", "It rained.\r\n\r\n\r\nWe left.", "It rained.\r\n\r\nWe left."),
    ("space_before_mark", "Is it true ?", "Is it true?"),
    ("space_after_mark", "Tea,coffee.", "Tea, coffee."),
    ("pronoun_case", "Then i left.", "Then I left."),
    ("sentence_case", "the end.", "The end."),
    ("sentence_case", "The end.", "the end."),
    ("regional_spelling", "My favourite one.", "My favorite one."),
    ("shouting", "It is NOT fair.", "It is not fair."),
    ("shouting", "It is PROPER frayed.", "It is proper frayed."),
    ("for God's sake", "Fix it ffs.", "Fix it for God's sake."),
    ("sentence_case", "Fix it ffs. anyway", "Fix it ffs. Anyway"),
    ("because", "I left cos it hurt.", "I left because it hurt."),
    ("stretching", "It is sooooo cold.", "It is so cold."),
    ("final_stop", "We left at noon", "We left at noon."),
    ("paragraph_stop", "We left.\n\nIt rained.", "We left\n\nIt rained."),
    ("exclamation", "We won!!!", "We won."),
    ("question_mark", "Why??", "Why?"),
    ("trailing_off", "We waited... nobody came.", "We waited. Nobody came."),
    ("trailing_off", "Got in at 8pm..long day.", "Got in at 8pm, long day."),
    ("trailing_off", "Long day..Then the bus broke.", "Long day. Then the bus broke."),
    ("trailing_off", "Well... it broke.", "Well, it broke."),
    ("trailing_off", "If it rains... we stay.", "If it rains, we stay."),
    ("negative_contraction", "I don't agree.", "I do not agree."),
    ("negative_contraction", "It’s odd that we cannot go.", "It’s odd that we can’t go."),
    ("verb_contraction", "It's been a long year.", "It has been a long year."),
    ("verb_contraction", "It's a long year.", "It is a long year."),
    ("verb_contraction", "I'd like that.", "I would like that."),
    ("verb_contraction", "They have finished it.", "They've finished it."),
    ("laugh", "That was close lmao", "That was close haha"),
    ("face", "See you there 😊😊", "See you there :)"),
    ("opening_comma", "Also I left.", "Also, I left."),
    ("join_and", "The old pump failed, and we lost a day.", "The old pump failed. We lost a day."),
    (
        "join_but",
        "I liked the film, but it was too long.",
        "I liked the film. But it was too long.",
    ),
    (
        "join_clauses",
        "The shop was shut; we went back home.",
        "The shop was shut. We went back home.",
    ),
    ("I don't know", "Idk if it works.", "I don't know if it works."),
    ("going to", "It is gonna rain.", "It is going to rain."),
    ("maybe", "Maybe we should ask.", "Perhaps we should ask."),
]

MUST_NOT_FIRE = [
    ("completely", "It is totally totally different."),
    ("but_comma", "We had eaten nothing but bread."),
    ("closing_comma", "The soup was far too hot."),
    ("join_clauses", "Did it rain at all? That would be dull."),
    ("apostrophe", 'He wrote "don\'t" on it.'),
    ("apostrophe", "Je ne sais pas si c'est vraiment une bonne idée."),
    ("quotation_marks", 'A 5" nail.'),
    ("ellipsis", "See pages 1...5 now."),
    ("dash", "It went from 5 - 10, both pre- and post-war."),
    ("slash", "It is 5 / 10."),
    ("missing_apostrophe", "As was his wont, the dog ate its food."),
    ("missing_apostrophe", "We're sure that I'll go."),
    ("line_end", "A hard break  \nin Markdown."),
    ("space_after_mark", "It cost 1,000."),
    ("pronoun_case", "After World War I ended, i.e. in 1918."),
    ("sentence_case", "CBS ran it. Dana left. Will stayed. iPhones broke. General Motors sold."),
    ("regional_spelling", "I tire of the Labour Party and the World Trade Center."),
    ("shouting", "The US and the WHO told IT about it. DO NOT ENTER."),
    ("stretching", "Henry viii and www."),
    ("final_stop", "It happened in the U.S."),
    ("final_stop", "Does anybody know the way"),
    ("final_stop", "- a list of many things"),
    ("final_stop", "Best wishes,\nDana Lee"),
    ("paragraph_stop", "Report on the pump failure\n\nIt broke"),
    ("exclamation", "Her father died on Monday."),
    ("exclamation", "The answer is 5!"),
    ("trailing_off", "I was going to, but..."),
    ("trailing_off", "He is... special."),
    ("trailing_off", "Did you see it... nobody else did."),
    ("negative_contraction", "Makes you wonder, doesn't it?"),
    ("negative_contraction", "Why don't you ask. Isn't that odd."),
    ("negative_contraction", "It is not only late."),
    ("verb_contraction", "It's finished. I'd put it there."),
    ("verb_contraction", "You know who I am today. Yes, it is. Here it is again."),
    ("verb_contraction", "I have a car. All of you are late."),
    ("laugh", "We like playing lol."),
    ("face", "Great plan 🙄"),
    ("opening_comma", "However you do it, be quick."),
    ("join_and", "If the pump fails and we lose a day, call me."),
    ("join_and", "She said the pump failed, and we lost a day."),
    ("join_clauses", "When the shop was shut, we went back home."),
    ("join_clauses", "To make things worse, I was supposed to leave in May."),
    ("going to", "I'm going to London."),
    ("shouting", "We get SNAP, and she teaches STEM."),
    ("because", "Take cos x, and then the cos of y."),
    ("because", "It was built in 300 BC for a good cause."),
    ("especially", "It is hard, esp. in winter."),
    ("people", "Some ppl. are late."),
    ("while", "It took a while to dry."),
    ("really", "It is not very good."),
    ("and", "We hired Smith & Sons."),
]


def offers(text, habit, parser):
    """Every text that one change of `habit` gives. A group of words goes by its first."""
    choices = find_choices(Document(text, parser.parse(text) if parser else ()))
    return [
        text[: choice.span.start] + other + text[choice.span.end :]
        for choice in choices
        if choice.habit.partition("|")[0] == habit
        for other in choice.others.values()
    ]


@pytest.mark.parametrize(("habit", "text", "expected"), MUST_FIRE)
def test_must_fire(habit, text, expected, parser):
    assert expected in offers(text, habit, parser)


@pytest.mark.parametrize(("habit", "text"), MUST_NOT_FIRE)
def test_must_not_fire_with_or_without_the_parser(habit, text, parser):
    assert habit in {name.partition("|")[0] for name in habits()}
    assert offers(text, habit, parser) == []
    assert offers(text, habit, None) == []


def test_every_habit_has_a_case():
    assert {name for name in habits() if "|" not in name} <= {case[0] for case in MUST_FIRE}


def test_rates_follow_many_observations_and_not_one():
    usual = {"negative_contraction": {"short": 0.9, "long": 0.1}}
    once, often = (HabitRates(tally(Document("I do not agree. " * n)), usual) for n in (1, 30))
    assert once.rate("negative_contraction", "long") < 0.5
    assert often.rate("negative_contraction", "long") > 0.9


def test_no_sentence_is_joined_to_both_of_its_neighbours(parser):
    text = "I find the work hard. I have not finished it. It is worth another post."
    document = Document(text, parser.parse(text))
    breaks = sorted((*bare_joins(document), *sentence_breaks(document)), key=lambda c: c.span)
    assert [{"dash", "semicolon"} & set(c.others) for c in breaks] == [{"dash", "semicolon"}, set()]
