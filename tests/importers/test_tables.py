import json

import pytest
from files import table

from ownhand.importers.harvest import Reason

POSTS = ['well, "maybe"; it\'s a café', "two  lines\nof my\ttext", "ok"]
DAYS = ["2024-03-05", "2024-03-25", "2024-11-01"]
ROWS = [["id", "date", "text"], *zip("123", DAYS, POSTS, strict=True)]


@pytest.mark.parametrize("name", ["a.csv", "a"])
@pytest.mark.parametrize(
    "content",
    [
        table(ROWS),
        table(ROWS, delimiter=";"),
        table(ROWS, delimiter="\t", quoting=1),
        "sep=;\n" + table(ROWS, delimiter=";"),
        table([[" ID", "Date (UTC)", "TEXT "], *ROWS[1:]]),
        table([["Text"], ["Exported on Monday, by me"], [], *ROWS]),
        table([["My posts", "", ""], ["", "", ""], *ROWS[:2], [], ["", "", ""], *ROWS[2:]]),
        table([*ROWS[:2], ROWS[0], *ROWS[2:], ["3 rows"]]),
        table([["", *row, ""] for row in ROWS]),
    ],
)
def test_a_table_however_it_was_saved(read, content, name):
    result = read(content, name)
    assert (result.texts, result.dates) == (POSTS, DAYS)


@pytest.mark.parametrize(
    "content",
    [
        table([[post] for post in ["Text", *POSTS]]),
        table([[post] for post in POSTS]),
        table(ROWS[1:]),
        table([["nr", "tag", "what I said"], *ROWS[1:]]),
    ],
)
def test_the_only_column_of_prose_is_the_writing(read, content):
    assert read(content, "a.csv").texts == POSTS


def test_one_column_needs_no_quotation_marks(read):
    assert read("text\nwell, maybe\nno, not me\n", "a.csv").texts == ["well, maybe", "no, not me"]


def test_two_columns_of_prose_are_a_question(read):
    content = table([["asked", "said"], ["How was your day?", "it was all right"]])
    assert "“asked”, “said”" in read(content, "a.csv").problem
    assert read(content, "a.csv", columns=["SAID"]).texts == ["it was all right"]


def test_a_table_with_authors_has_speakers(read):
    content = table([["Author", "Message"], ["Ana", "mine"], ["Ben", "his"], ["", "whose?"]])
    assert read(content).speakers == {"Ana": 1, "Ben": 1, "(no name)": 1}
    assert read(content, speakers=["ana"]).texts == ["mine"]


@pytest.mark.parametrize(
    "days",
    [
        ["05/03/2024", "25/03/2024"],
        ["3/5/24 6:02 PM", "3/25/24 6:02 PM"],
        ["05.03.24, 18:02", "25.03.24, 18:02"],
        ["2024/3/5", "2024年3月25日"],
        ["2024. 03. 05.", "20240325"],
        ["March 5th, 2024", "Mon Mar 25 18:02:11 +0000 2024"],
        ["5. März 2024", "lun. 25 mars 2024"],
        ["mar, 5 de marzo de 2024", "25 марта 2024 г."],
        ["5-Mar-24", "25/3/2567"],
        ["45356", "45376,75"],
        ["1709661731", "1711389731000"],
        ["٥‏/٣‏/٢٠٢٤", "٢٥‏/٣‏/٢٠٢٤"],
    ],
)
def test_dates_of_any_locale(read, days):
    result = read(table([["date", "text"], *zip(days, POSTS, strict=False)]))
    assert (result.dates, result.harvest.notes) == (DAYS[:2], ())


@pytest.mark.parametrize(("day", "cause"), [("05/03/2024", "day or the month"), ("soon", "not a")])
def test_a_date_in_doubt_is_named_and_not_guessed(read, day, cause):
    result = read(table([["date", "text"], [day, "mine"]]))
    (note,) = result.harvest.notes
    assert day in note and cause in note
    assert (result.texts, result.dates) == (["mine"], [None])


OBJECTS = [{"id": 1, "Date": day, "Text": post} for day, post in zip(DAYS, POSTS, strict=True)]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(POSTS),
        json.dumps(OBJECTS, indent=2),
        json.dumps({"title": "Not a post at all", "tags": ["a"], "posts": POSTS}),
        json.dumps({"data": {"children": [{"data": post} for post in OBJECTS]}}),
        json.dumps({str(number): post for number, post in enumerate(OBJECTS)}),
        json.dumps([{"n": "1", "said": post} for post in POSTS]),
        json.dumps([{"text": POSTS[0]}, {"body": POSTS[1]}, {"text": None}, {"text": POSTS[2]}]),
        "\n\n".join(map(json.dumps, OBJECTS)),
    ],
)
def test_json_and_json_lines(read, content):
    assert read(content).texts == POSTS


def test_json_keeps_track_of_who_wrote_what(read):
    posts = [
        {"author": {"name": "Ana"}, "content": {"text": "mine"}, "created_utc": 1709661731.0},
        {"author": {"name": "Ana"}, "text": "also mine", "quoted": {"text": "quoted"}},
        {"author": {"name": "Ben"}, "content": {"text": "his"}},
    ]
    result = read(json.dumps(posts), speakers=["Ana"])
    assert (result.texts, result.dates) == (["mine", "also mine"], ["2024-03-05", None])
    assert result.dropped(Reason.SPEAKER) == ["his"]


def test_half_an_emoji_can_still_be_stored(read):
    assert read(r'[{"text": "cut off \ud83d"}]').texts == ["cut off \ufffd"]
