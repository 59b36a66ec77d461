"""Each rule with a change that it must refuse, and a rewording that it must let through."""

import pytest

from ownhand.revise.guard.reading import read_all
from ownhand.revise.guard.rules import objection

REFUSED = {
    "changes a quotation": [
        ('It says "can\'t stop".', 'It says "cannot stop".'),
    ],
    "changes a number": [
        ("It rose by 2.5% in a week.", "It rose by 25% in a week."),
        ("It was -4 outside.", "It was 4 outside."),
        ("Two vans came.", "Three vans came."),
        ("One van came.", "Vans came."),
        ("One of my referees wrote.", "My referee wrote."),
        ("2/3 of them left.", "One third of them left."),
        ("It costs $40.", "It costs 40."),
        ("We had 20+ calls.", "We had 20 calls."),
        ("It took 3 years or so.", "It took 3 years."),
        ("Bring at least 5 copies.", "Bring up to 5 copies."),
        ("We open at 9 am.", "We open at 9 pm."),
        ("It was my second visit.", "It was my third visit."),
    ],
    "changes a name": [
        ("We wrote to the NHS.", "We wrote to the nhs."),
        ("We wrote to the bank.", "We wrote to the Lloyds bank."),
        ("Priya signed it.", "Someone signed it."),
        ("I moved to Leeds.", "I moved to York."),
        ("I got a B in it.", "I got an A in it."),
        ("I got a C- in it.", "I got a C in it."),
    ],
    "changes a negation": [
        ("It isnt locked.", "It is locked."),
        ("I saw nothing.", "I saw something."),
        ("They left without paying.", "They left after paying."),
        ("Not everyone was told.", "Nobody was told."),
    ],
    "moves a negation": [
        ("I signed it but didn't read it.", "I didn't sign it but read it."),
    ],
    "changes whether it is a question": [
        ("You signed it?", "You signed it."),
        ("why did they close it", "They closed it."),
        ("What is the capital of Peru?", "The capital of Peru is unknown."),
    ],
    "changes a person": [
        ("They told me.", "They told us."),
        ("He took the keys.", "She took the keys."),
        ("The plan is risky.", "Your plan is risky."),
    ],
    "changes a special term": [
        ("Give 0.5 mL im daily.", "Give 0.5 mL I'm daily."),
        ("The patient was npo overnight.", "The patient was asleep overnight."),
        ("We checked the schedule.", "We checked the shedule."),
    ],
    "breaks the grammar": [
        ("Odd, isn't it?", "Odd, is not it?"),
        ("We met the team.", "We met the team team."),
    ],
    "changes the tense": [
        ("The door is open.", "The door was open."),
        ("They will close the ward.", "They close the ward."),
        ("They pay the staff weekly.", "They paid the staff weekly."),
        ("I liked the job and I miss it.", "I like the job and I missed it."),
    ],
    "makes a joke sound serious": [
        ("my desk is a biohazard lol", "My desk is a biohazard."),
        ("Great plan /s", "Great plan, haha."),
    ],
    "makes it sound like a joke": [
        ("The audit starts on Monday.", "The audit starts on Monday lol"),
    ],
    "makes light of something serious": [
        ("The patient died in the night.", "dude, the patient died in the night"),
        ("She was assaulted at work.", "She was assaulted at work :)"),
    ],
    "changes who does what": [
        ("The manager blamed the driver.", "The driver blamed the manager."),
        ("The manager blamed the driver.", "The manager was blamed by the driver."),
        ("I think you broke it.", "You think I broke it."),
        ("We moved from Leeds to York.", "We moved from York to Leeds."),
        ("We have 3 nurses and 12 beds.", "We have 12 nurses and 3 beds."),
        ("Call me if you need anything.", "I'll call if you need anything."),
        ("I lent you my car.", "I lent you your car."),
        ("We need a business model.", "We need a model business."),
    ],
    "changes a direction": [
        ("We took it to the bank.", "We took it from the bank."),
        ("It rose by 5%.", "It rose to 5%."),
    ],
    "leaves something out": [
        ("My cousin caught it at work.", "My cousin it at work."),
    ],
    "changes how serious it is": [
        ("He harassed the interns.", "He bothered the interns."),
        ("She took the files.", "She stole the files."),
    ],
    "changes how many": [
        ("They fired the nurses today.", "They fired the nurse today."),
    ],
    "changes what depends on what": [
        ("It sank because the hull broke.", "The hull broke because it sank."),
        ("It sank because the hull broke.", "It sank, so the hull broke."),
    ],
    "changes the sense of a verb": [
        ("She ran over the plan.", "She ran the plan over."),
    ],
    "guesses what a pronoun stands for": [
        ("I sent it on Monday.", "I sent the invoice on Monday."),
    ],
    "changes the modality": [
        ("They might close it.", "They will close it."),
        ("You must sign.", "You can sign."),
    ],
    "changes the hedge": [
        ("It probably leaked.", "It leaked."),
        ("The logs are wrong.", "The logs seem wrong."),
        ("He said that she left.", "She left, as he said."),
    ],
    "changes the attitude": [
        ("I hope they call.", "I worry they call."),
    ],
    "changes the quantity": [
        ("Some doors stick.", "Most doors stick."),
        ("The bus is late.", "The bus is also late."),
    ],
    "changes the time": [
        ("It came today.", "It came yesterday."),
        ("It took 3 weeks.", "It took 3 months."),
    ],
    "changes the connective": [
        ("Bring a passport or a licence.", "Bring a passport and a licence."),
        ("I study because I want to pass.", "I study, I want to pass."),
        ("We left after it rang.", "We left because it rang."),
        ("We stay in if it snows.", "We stay in because it snows."),
    ],
    "changes the relative": [
        ("My aunt drove.", "My sister drove."),
    ],
}

ALLOWED = [
    ("i cant say, im not sure", "I cannot say, I am not sure."),
    ("It’s been cold; we'd been warned.", "It has been cold. We had been warned."),
    ("idk why u did it lol", "I don't know why you did it, haha."),
    ("It is NOT fair!!!", "It is unfair."),
    ("He said “stop”.", 'He said "stop".'),
    ("We got about twenty-five calls.", "We got roughly 25 calls."),
    ("It costs 40 bucks.", "It costs $40."),
    ("2/3 of them left.", "Two-thirds of them left."),
    ("It does not.", "No, it doesn't."),
    ("I took three APs in HS.", "I took three AP classes in high school."),
    ("The data suggests new kinds of risk.", "The data indicates new forms of risk."),
    ("It pays 60k.", "It pays 60,000."),
    ("i moved to leeds", "I moved to Leeds."),
    ("We checked the shedule.", "We checked the schedule."),
    ("why did they close it", "Why did they close it?"),
    ("Hope it works.", "I hope it works."),
    ("The manager blamed the driver.", "The driver was blamed by the manager."),
    ("Priya and Tom signed.", "Tom and Priya signed."),
    ("It sank because the hull broke.", "The hull broke, so it sank."),
    ("We walk because it is cheap.", "We walk since it is cheap."),
    ("We picked up the keys.", "We picked the keys up."),
    ("My mum drove.", "My mother drove."),
    ("The party was fun.", "the party was fun lol"),
]


@pytest.mark.parametrize(
    ("reason", "original", "revised"),
    [(reason, *pair) for reason, pairs in REFUSED.items() for pair in pairs],
)
def test_refused(parser, reason, original, revised):
    assert objection(*read_all([original, revised], parser)) == reason


@pytest.mark.parametrize(("original", "revised"), ALLOWED)
def test_allowed(parser, original, revised):
    assert objection(*read_all([original, revised], parser)) is None
