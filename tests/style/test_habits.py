"""Each rule, with texts where it must fire and texts where it must not."""

import pytest

from ownhand.style.habits.choice import habits
from ownhand.style.habits.finder import find_choices
from ownhand.style.habits.rates import HabitRates, tally
from ownhand.text.document import Document

MUST_FIRE = [
    ("but_comma", "We rang the bell but got no answer.", "We rang the bell, but got no answer."),
    ("closing_comma", "We liked the soup too.", "We liked the soup, too."),
    ("opening_contrast", "But the shop was shut.", "However, the shop was shut."),
    ("negated_be", "It’s not fair.", "It isn’t fair."),
    (
        "join_clauses",
        "If it rains we may stay. That would be dull.",
        "If it rains we may stay; that would be dull.",
    ),
    ("optional_that", "I think the pump failed.", "I think that the pump failed."),
    ("misspelling", "It occured to me.", "It occurred to me."),
    ("misspelling", "Your a star.", "You're a star."),
    ("clause_order", "We stay inside if the road is wet.", "If the road is wet, we stay inside."),
    ("clause_order", "When the shop is shut, we eat lunch.", "We eat lunch when the shop is shut."),
    ("adverb_place", "Usually, I walk there.", "I usually walk there."),
    ("adverb_place", "We sometimes walk there.", "Sometimes, we walk there."),
    ("relative_pronoun", "I know people that left.", "I know people who left."),
    ("relative_which", "We need a van which starts.", "We need a van that starts."),
    ("object_relative", "The book I read was long.", "The book that I read was long."),
    ("particle", "Please fill out the form.", "Please fill the form out."),
    ("particle", "We set up a tent and went to bed.", "We set a tent up and went to bed."),
    ("negated_object", "There isn't any milk.", "There is no milk."),
    ("negated_object", "I have no money.", "I don't have any money."),
    ("dropped_subject", "Hope this helps.", "I hope this helps."),
    ("help_to", "She helped me to carry it.", "She helped me carry it."),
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
    ("because", "I left cos it hurt.", "I left because it hurt."),
    ("stretching", "It is sooooo cold.", "It is so cold."),
    ("final_stop", "We left at noon", "We left at noon."),
    ("paragraph_stop", "We left.\n\nIt rained.", "We left\n\nIt rained."),
    ("exclamation", "We won!!!", "We won."),
    ("question_mark", "Why??", "Why?"),
    ("trailing_off", "We waited... nobody came.", "We waited. Nobody came."),
    ("negative_contraction", "I don't agree.", "I do not agree."),
    ("negative_contraction", "It’s odd that we cannot go.", "It’s odd that we can’t go."),
    ("verb_contraction", "It's been a long year.", "It has been a long year."),
    ("verb_contraction", "It's a long year.", "It is a long year."),
    ("verb_contraction", "I'd like that.", "I would like that."),
    ("verb_contraction", "They have finished it.", "They've finished it."),
    ("laughter", "I have no idea lol", "I have no idea."),
    ("laughter", "Lol I have no idea.", "I have no idea."),
    ("laugh", "That was close lmao", "That was close haha"),
    ("smiley", "Have fun there. :)", "Have fun there."),
    ("face", "See you there 😊😊", "See you there :)"),
    ("opener", "Honestly, it was fine by me.", "It was fine by me."),
    ("intensifier", "I actually like it.", "I like it."),
    ("opening_comma", "Also I left.", "Also, I left."),
    ("clause_comma", "If it rains we will stay.", "If it rains, we will stay."),
    ("serial_comma", "We need eggs, milk and bread.", "We need eggs, milk, and bread."),
    ("brackets", "We left (which was a pity).", "We left, which was a pity."),
    ("join_and", "The old pump failed, and we lost a day.", "The old pump failed. We lost a day."),
    (
        "join_but",
        "I liked the film, but it was too long.",
        "I liked the film. But it was too long.",
    ),
    (
        "join_so",
        "The shop was shut, so we went back home.",
        "The shop was shut. So we went back home.",
    ),
    (
        "join_clauses",
        "The shop was shut; we went back home.",
        "The shop was shut. We went back home.",
    ),
    ("optional_that", "I think she knows it.", "I think that she knows it."),
    ("I don't know", "Idk if it works.", "I don't know if it works."),
    ("going to", "It is gonna rain.", "It is going to rain."),
    ("maybe", "Maybe we should ask.", "Perhaps we should ask."),
    ("got", "I got an email today.", "I received an email today."),
]

MUST_NOT_FIRE = [
    ("completely", "It is totally totally different."),
    ("but_comma", "We had eaten nothing but bread."),
    ("closing_comma", "The soup was far too hot."),
    ("opening_contrast", "But why would they?"),
    ("opening_contrast", "However hard it is, we go on."),
    ("negated_be", "It's not been easy."),
    ("join_clauses", "Did it rain at all? That would be dull."),
    ("misspelling", "We met Thier at your house."),
    ("clause_order", "I did not leave because the pay was low."),
    ("clause_order", "Dana rang the bell when she arrived home."),
    ("clause_order", "I wonder if the road floods."),
    ("adverb_place", "Usually, I don't walk there."),
    ("adverb_place", "I also ran there."),
    ("relative_pronoun", "I know a shop that sells them."),
    ("relative_which", "We sold the van, which starts."),
    ("object_relative", "The fact that I left is true."),
    ("particle", "Please fill it out."),
    ("particle", "We ran up the hill."),
    ("particle", "We set up a tent and a stove."),
    ("particle", "We set up a tent, a stove and two beds."),
    ("particle", "She picked up the keys but not the wallet."),
    ("particle", "He picked up the dog's lead."),
    ("negated_object", "There is no way."),
    ("negated_object", "Isn't there any milk?"),
    ("dropped_subject", "Hope is a good thing."),
    ("help_to", "It helps to ask."),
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
    ("negative_contraction", "Makes you wonder, doesn't it?"),
    ("negative_contraction", "Why don't you ask. Isn't that odd."),
    ("negative_contraction", "It is not only late."),
    ("verb_contraction", "It's finished. I'd put it there."),
    ("verb_contraction", "You know who I am today. Yes, it is. Here it is again."),
    ("verb_contraction", "I have a car. All of you are late."),
    ("laughter", "She replied with lol."),
    ("laughter", "That was close lol"),
    ("laugh", "We like playing lol."),
    ("smiley", "Great plan 🙄"),
    ("face", "Great plan 🙄"),
    ("opener", "Well water is safe. Like father, like son. Honestly speaking it is fine."),
    ("intensifier", "I really don't know. It is really cold. It is literally true."),
    ("opening_comma", "However you do it, be quick."),
    ("clause_comma", "If the owner finds out you took the van they will call."),
    ("serial_comma", "I met Dana, Lee and Sam."),
    ("brackets", "It was rare (about one in ten)."),
    ("join_and", "If the pump fails and we lose a day, call me."),
    ("join_and", "She said the pump failed, and we lost a day."),
    ("join_so", "We left very early so we could catch the train."),
    ("join_clauses", "When the shop was shut, we went back home."),
    ("join_clauses", "To make things worse, I was supposed to leave in May."),
    ("optional_that", "She said I am tired of it."),
    ("optional_that", "Who do you think she called?"),
    ("going to", "I'm going to London."),
    ("shouting", "We get SNAP, and she teaches STEM."),
    ("because", "Take cos x, and then the cos of y."),
    ("because", "It was built in 300 BC for a good cause."),
    ("especially", "It is hard, esp. in winter."),
    ("people", "Some ppl. are late."),
    ("while", "It took a while to dry."),
    ("really", "It is not very good."),
    ("and", "We hired Smith & Sons."),
    ("got", "I got a cold today."),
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
