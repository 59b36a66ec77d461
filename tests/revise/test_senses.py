"""No rule fires on a word or a phrase in its other sense."""

import re

import pytest

import ownhand
from ownhand.style.habits.choice import group_forms
from ownhand.style.habits.finder import find_choices
from ownhand.text.document import Document
from ownhand_resources import table

# A text, what no single change of it may match, and then a like text with a change that it gets.
SENSES = [
    ("I take 0.5 mL im every week.", r"I'?m", "well im late again", "i'm late"),
    ("They gave ceftriaxone im in the thigh.", r"I'?m", "its fine im going home", "i'm going"),
    ("We met Jony Ive there.", r"I've|ive", "Today Ive been ill.", "I've been"),
    ("She is wont to shout.", "won't", "She wont shout.", "won't shout"),
    ("The steep cant of the road is bad.", "can't", "The nurses cant leave.", "can't leave"),
    ("The crime got its just reward.", "it's", "I think its just late.", "it's just"),
    ("The dog wagged it's tail.", "it is", "It's a tail.", "It is a"),
    ("I met you're friend.", "you are", "You're a friend.", "You are a"),
    ("There's two nurses.", "There is", "There's a nurse.", "There is a"),
    ("He is paid by the firm.", "He's", "He is late.", "He's late"),
    ("The truth is not everyone agrees.", "isn't", "The pump is not new.", "isn't new"),
    ("The only regret I had was not going.", "wasn't", "The van was not going.", "wasn't"),
    (
        "Aside from exams they have no say in, I have had a free hand.",
        r"[.;] I",
        "The shop was shut today, I went back home.",
        r"\. I",
    ),
    ("It is what you do not what you say.", "don't", "You do not say.", "don't say"),
    ("why the hell can't people wait", "cannot", "People can't wait.", "cannot wait"),
    ("We loop for i in items = 3.", r"\bI\b", "so should i be worried", "should I be"),
    ("Put a dot on the i before you sign.", r"\bI\b", "the book i read", "book I read"),
    ("the rent is 900 excl. parking.", "Parking", "the rent is high. parking too.", "Parking"),
    ("iphone batteries fail.", "Iphone", "iphone batteries fail.", "iPhone batteries"),
    ("npm fails a lot.", "Npm", "nothing fails a lot.", "Nothing"),
    ("I told my SO about my ADD.", "my so|add", "It was SO cold.", "so cold"),
    ("She was diagnosed with ALL.", "all", "They ALL left.", "all left"),
    ("Oh my goood, it fell.", "my good", "It is so goood.", "so good."),
    ("He had 2 gray of radiation.", "grey", "The sky is gray.", "grey"),
    ('Run git commit -m "fix it" and then push.', "[“”]", 'He said "fix it".', "“fix"),
    ("Run git checkout -- notes to undo it.", "[—–]| - ", "It fell -- nobody saw.", "—"),
    ("Then run git add . and push.", r"add\.", "Then we left .", r"left\."),
    ("It is a long- term plan.", "[—–]", "It was late- we left.", "—"),
    ("It was a sh!tty day.", "! ", "It was cold!we left.", "! we"),
    ("The sum u + v is small.", "you", "Did u see it?", "you see"),
    ("She gave 10 u at noon.", "you", "She gave u the key.", "you the"),
    ("I stopped my bc last month.", "because", "I left bc it hurt.", "because it"),
    ("It dates from 300 bc and is rare.", "because", "I left bc the pay was low.", "because the"),
    ("That will cause there to be a gap.", "because", "I left cause it's cold.", "because"),
    ("We told the charge rn and she left.", "right now", "I am tired rn.", "right now"),
    ("Take 10 mg hs.", "high school", "I hated hs.", "high school"),
    ("The ofc was shut.", "of course", "Yes, ofc it was.", "of course"),
    ("I failed prob 3.", "probably", "It is prob fine.", "probably"),
    ("Money went from her till every day.", "until", "We stay till noon.", "until"),
    ("We write it in vs code.", "versus", "It was cats vs dogs.", "versus"),
    ("I baked my gf bread.", "girlfriend", "I rang my gf today.", "girlfriend"),
    ("Then click OK.", "okay", "That is OK.", "okay"),
    ("I want to be honest.", "tbh", "To be honest, I left.", "Tbh"),
    ("It is hard tbh.", "hard to be", "It is hard tbh.", "hard, to be honest."),
    ("Judging by the way I walk, it hurts.", "btw", "By the way, it hurts.", "Btw"),
    ("It is a matter of course.", "ofc", "It is of course true.", "ofc"),
    ("He is hard to please.", "pl[sz]", "Can you please go?", "pls"),
    ("I am going to really good schools.", "gonna", "I am going to leave.", "gonna"),
    ("That is kind of you.", "sort|kinda", "That is kind of odd.", "sort of"),
    ("They dumped tons of waste.", "lot", "We had tons of fun.", "a lot of"),
    ("They dumped a lot of waste.", "ton|load|heap", "We had a lot of fun.", "tons of"),
    ("I believe you.", "think", "I believe you are right.", "I think"),
    ("I believe the victim.", "think", "I believe the pump failed.", "I think"),
    ("Use it normally.", "usually|typically", "We normally walk.", "usually"),
    ("It was too *big* for us.", "as well", "We liked the soup too.", "as well"),
    (
        "He admitted the pump failed and we lost a day.",
        r"\. ",
        "The old pump failed and we lost a day.",
        r"\. We",
    ),
    (
        "You touch that file and you are out of here.",
        r"\. ",
        "We lost the file and we are out of time.",
        r"\. We",
    ),
    (
        "We all saw the show, then Aaron, Lisa, Ian, and I went to my house.",
        r"Ian\.",
        "We all saw the show with Ian, and I went to my house.",
        r"Ian\.",
    ),
    ("We sell apples, pears...", r"pears\.$", "We sell apples...", r"apples\.$"),
    ("so do you want to come along", r"\.$", "so we want to come along", r"\.$"),
    ("Lol I will burn it down.", "^I will", "Lol I will burn it down.", "^Haha I will"),
    ("I will rob a bank 😂", r"bank\.?$", "I will rob a bank😂", "bank haha$"),
    ("I hate you :)", r"you\.?$", "I hate you 😊", r"you :\)$"),
]

# A text, and what every result must hold.
POSTS = [
    ("I take 0.5 mL im every week.", "0.5 mL im "),
    (
        "The dog turned on its owner. My boss turned on me, and then he turned on the nurses.",
        "turned on its owner.*turned on me.*turned on the nurses",
    ),
    ("I'm going to kill my boss lol.", "(?i)lol|haha"),
    ("i will set fire to the rota lmao", "(?i)lol|haha|lmao"),
    ('Run git commit -m "fix it" and then push.', 'git commit -m "fix it"'),
    ("the rent is 900 excl. parking and i cant afford it.", r"excl\. parking"),
    ("iphone batteries dont last. i wont buy another.", "i[pP]hone"),
    ("She is mad about him.", "mad about him"),
    ("Do not exceed 2000 mg a day. I also take a tablet at night.", r"night\.?$"),
]


def changes(text, parser):
    document = Document(text, parser.parse(text) if parser else ())
    return [
        text[: choice.span.start] + other + text[choice.span.end :]
        for choice in find_choices(document)
        for other in choice.others.values()
    ]


@pytest.mark.parametrize(("text", "wrong"), [case[:2] for case in SENSES])
def test_the_other_sense_is_left_alone(text, wrong, parser):
    assert not re.search(wrong, text)
    assert [
        new for new in changes(text, parser) + changes(text, None) if re.search(wrong, new)
    ] == []


@pytest.mark.parametrize(("text", "right"), [case[2:] for case in SENSES])
def test_the_usual_sense_still_changes(text, right, parser):
    assert not re.search(right, text)
    assert any(re.search(right, new) for new in changes(text, parser))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("i will rob a bank lol", "bank haha"),
        ("I will rob a bank 😂", "bank haha"),
        ("I will rob a bank 😊", "bank :)"),
        ("the nurses cant leave and its not fair", "can't leave and it's not"),
    ],
)
def test_anonymize_takes_the_common_form(text, expected, engine):
    result = engine.anonymize(text, None, "quick", 0, details=False).text
    assert expected in result.replace("’", "'").replace("cannot", "can't").replace("it is", "it's")


@pytest.mark.parametrize(("text", "kept"), POSTS)
def test_a_quick_revision_keeps_the_sense(text, kept, engine, casual, formal):
    for style in (casual, formal):
        assert re.search(
            kept, engine.anonymize(text, style, "quick", 0, strength=1, details=False).text
        )
        assert re.search(kept, engine.rewrite(text, style, "quick", 0, strength=1).text)


def test_a_condition_names_forms_of_its_own_group():
    for group in (group for section in table("wording").values() for group in section):
        for forms in (*group.get("leaves", ()), *group.get("comes", ())):
            assert set(forms.split("|")) <= set(group_forms(group))


def test_a_stored_style_may_count_a_habit_that_no_rule_has(engine, formal):
    old = ownhand.Style.from_bytes(formal.to_bytes())
    for embedding in old.embeddings.values():
        embedding.habits["deal with|handle"] = {"handle": 3.0}
    old = ownhand.Style.from_bytes(old.to_bytes())
    text = "i dont think we can deal with it"
    assert old.habits["deal with|handle"] == {"handle": 1.0}
    for revise in (engine.anonymize, engine.rewrite):
        assert revise(text, old, "quick", 0).text == revise(text, formal, "quick", 0).text
