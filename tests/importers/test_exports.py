"""Each service's export, as the zip that it sends and as the folder that it unpacks to."""

import json

import pytest
from files import pdf, reddit_comments, table, zipped

from ownhand.importers.harvest import Reason

PHOTO = b"\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01"
OTHERS = "These are the words of somebody else."


@pytest.fixture(params=["zip", "folder"])
def export(request, read):
    return lambda files, **answers: read(
        zipped(files) if request.param == "zip" else files, "export", **answers
    )


def test_reddit(export):
    comments = [
        f"&gt; {OTHERS}\n\nnah,  salt &amp; pepper\n\n&#x200B;\n\n>!it burns!<",
        "[deleted]",
    ]
    posts = [
        ["id", "permalink", "date", "ip", "subreddit", "gildings", "title", "url", "body"],
        [
            "p1",
            "",
            "2023-01-02 03:04:05 UTC",
            "",
            "soup",
            0,
            "Is it soup?",
            "",
            "help\n\n    x = 1",
        ],
        ["p2", "", "2023-01-03 03:04:05 UTC", "", "soup", 0, "Look at this", "https://x.test", ""],
    ]
    result = export(
        {
            "comments.csv": reddit_comments([*comments, "[removed]", "same", "same"]),
            "posts.csv": table(posts),
            "messages.csv": table([["id", "from", "to", "body"], ["m", "ben", "ana", OTHERS]]),
            "statistics.csv": table([["statistic", "value"], ["account name is here", "ana"]]),
            "something_new.csv": table([["id", "direction"], ["k1", "up"]]),
        }
    )
    assert result.texts == [
        "nah,  salt & pepper\n\n>!it burns!<",
        "same",
        "Is it soup?\n\nhelp",
        "Look at this",
    ]
    assert result.dates == ["2024-03-05", "2024-03-05", "2023-01-02", "2023-01-03"]
    assert result.harvest.kept[0].source == "export/comments.csv"
    assert result.dropped(Reason.DELETED) == ["[deleted]", "[removed]"]
    assert result.dropped(Reason.DUPLICATE) == ["same"]


def test_x(export):
    def part(name, entries):
        return f"window.YTD.{name}.part0 = {json.dumps(entries, indent=2)}"

    def tweet(text, **entities):
        day = "Tue Mar 05 18:02:11 +0000 2024"
        return {"tweet": {"full_text": text, "created_at": day, "entities": entities}}

    long = (
        "I have a great deal to say about soup, and it will not fit in one post. " * 5 + "The end"
    )
    link = {"url": "https://t.co/a", "expanded_url": "https://example.org"}
    tweets = [
        tweet("@ben @cy_2 ask @dee  &amp; me &lt;3"),
        tweet(f"RT @ben: {OTHERS}"),
        tweet(
            "see https://t.co/a 😀 https://t.co/b", urls=[link], media=[{"url": "https://t.co/b"}]
        ),
        tweet(f"{long[:270]}… https://t.co/c"),
    ]
    note = {"noteTweet": {"createdAt": "2024-03-06T10:00:00.000Z", "core": {"text": long}}}
    result = export(
        {
            "Your archive.html": f"<html><p>{OTHERS}</p></html>",
            "assets/js/main.js": "let a = 1",
            "data/README.txt": OTHERS,
            "data/like.js": part("like", [{"like": {"fullText": OTHERS}}]),
            "data/note-tweet.js": part("note_tweet", [note]),
            "data/tweets.js": part("tweets", tweets),
            "data/tweets_media/1.jpg": PHOTO,
        }
    )
    assert result.texts == [long, "ask @dee  & me <3", "see https://example.org 😀"]
    assert result.dates == ["2024-03-06", "2024-03-05", "2024-03-05"]
    assert result.dropped(Reason.REPOST) == [f"RT @ben: {OTHERS}"]


def test_mastodon(export):
    content = (
        '<p><span class="h-card"><a href="https://m.test/@ben" class="u-url mention">@<span>ben'
        "</span></a></span> it&#39;s  so good<br />really</p><p>"
        '<a href="https://m.test/tags/soup" class="mention hashtag">#<span>soup</span></a></p>'
    )
    activities = [
        {"type": "Create", "object": {"content": content, "published": "2024-03-05T18:02:11Z"}},
        {"type": "Announce", "object": "https://m.test/@ben/1"},
        {"type": "Announce", "object": {"id": "https://m.test/@ben/2", "content": OTHERS}},
    ]
    result = export(
        {
            "outbox.json": json.dumps({"type": "OrderedCollection", "orderedItems": activities}),
            "actor.json": json.dumps({"type": "Person", "summary": OTHERS}),
            "avatar.jpg": PHOTO,
        }
    )
    assert (result.texts, result.dates) == (["it's  so good\nreally\n\n#soup"], ["2024-03-05"])
    assert len(result.dropped(Reason.REPOST)) == 2


@pytest.mark.parametrize("is_whole_account", [False, True])
def test_telegram(export, is_whole_account):
    def message(text, name="Ana", account="user1", **more):
        sender = {"from": name, "from_id": account}
        return {"type": "message", "date": "2024-03-05T18:02:11", **sender, "text": text, **more}

    def part(kind, text):
        return {"type": kind, "text": text}

    chat = {
        "name": "Soup club",
        "messages": [
            {"type": "service", "actor": "Ben", "action": "create_group", "text": ""},
            message("plain  one"),
            message([part("blockquote", OTHERS), "\nso ", part("bold", "TRUE"), ""]),
            message(["try ", part("code", "ls"), " now\n", part("pre", "x = 1")]),
            message(OTHERS, forwarded_from=None),
            message(OTHERS, "Sam", "user2"),
            message("another Sam", "Sam", "user3"),
        ],
    }
    saved = {"about": OTHERS, "chats": {"list": [chat]}} if is_whole_account else chat
    result = export({"result.json": json.dumps(saved), "files/a.txt": OTHERS}, speakers=["Ana"])
    assert result.texts == ["plain  one", "so TRUE", "try ls now"]
    assert result.speakers == {"Ana": 3, "Sam <user2>": 1, "Sam <user3>": 1}


def test_discord(export):
    def row(contents):
        return {
            "ID": 1,
            "Timestamp": "2024-03-05 18:02:11",
            "Contents": contents,
            "Attachments": "",
        }

    rows = [row("<@!12> lol <:kek:345> ok"), row(f"> {OTHERS}\nno way ```py\nx = 1```"), row("")]
    old = [row(f"see <#67>, it's there\n>>> {OTHERS}\nmore"), row("https://example.org/a.gif")]
    result = export(
        {
            "README.txt": OTHERS,
            "account/user.json": json.dumps({"notes": [OTHERS]}),
            "messages/index.json": json.dumps({"1": "Direct Message with Ben"}),
            "messages/c1/channel.json": json.dumps({"id": "1", "type": "DM"}),
            "messages/c1/messages.json": json.dumps(rows),
            "messages/c2/messages.csv": table([list(old[0]), *(one.values() for one in old)]),
            "messages/c3/messages.json": "[]",
        }
    )
    assert result.texts == ["lol ok", "no way", "see, it's there"]
    assert set(result.dates) == {"2024-03-05"}


IPHONE = """[25/03/2024, 18:00:00] Soup club: \u200eMessages and calls are end-to-end encrypted.
[25/03/2024, 18:01:00] Soup club: \u200eBen created this group
[25/03/2024, 18:02:11] Ana: note: it's  two
lines \u200e<This message was edited>
[25/03/2024, 18:03:00] ~\u202fBen: mine is better
\u200e[25/03/2024, 18:04:00] Ana: \u200eimage omitted
\u200e[25/03/2024, 18:05:00] ~\u202fBen: a.pdf • \u200e1 page \u200e<attached: 00000003-a.pdf>
[25/03/2024, 18:06:00] Ana: \u200eYou deleted this message.
[01/04/2024, 18:07:00] Ana: 😀
"""
ANDROID = """3/25/24, 6:00\u202fPM - Messages and calls are end-to-end encrypted. Tap to learn more.
3/25/24, 6:01\u202fPM - Ben changed the group name from "a" to "Soup: the club"
3/25/24, 6:02\u202fPM - Ana: note: it's  two
lines <This message was edited>
3/25/24, 6:03\u202fPM - Ben: mine is better
3/25/24, 6:04\u202fPM - Ana: <Media omitted>
3/25/24, 6:05\u202fPM - Ben: His essay.pdf (file attached)
3/25/24, 6:06\u202fPM - Ana: You deleted this message
4/1/24, 6:07\u202fPM - Ana: 😀
"""


@pytest.mark.parametrize(
    "files",
    [
        {"_chat.txt": IPHONE, "00000003-a.pdf": pdf([[OTHERS]])},
        {"WhatsApp Chat with Soup club.txt": ANDROID, "His essay.pdf": pdf([[OTHERS]])},
    ],
)
def test_whatsapp(export, files):
    result = export(files, speakers=["Ana"])
    assert result.texts == ["note: it's  two\nlines", "😀"]
    assert result.dates == ["2024-03-25", "2024-04-01"]
    assert result.speakers == {"Ana": 2, "Ben": 1}


@pytest.mark.parametrize(
    "stamp",
    [
        "25.03.24, 18:02 - ",
        "25.03.24,\xa018:02\xa0-\xa0",
        "[25.03.24, 18:02:11] ",
        "25/3/24 6:02 p. m. - ",
        "25-03-2024 18:02 - ",
        "25.3.2024 klo 18.02 - ",
        "2024-03-25, 18 h 02 - ",
        "2024/3/25 下午6:02 - ",
        "2024. 3. 25. 오후 6:02 - ",
        "[18:02, 25/03/2024] ",
        "[6:02\u202fPM, 3/25/2024] ",
        "٢٥\u200f/٣\u200f/٢٠٢٤، ٦:٠٢ م - ",
    ],
)
def test_whatsapp_in_any_locale(read, stamp):
    result = read(f"{stamp}Ana: mine - 5:30: ok\n{stamp}Ben: his\n", speakers=["Ana"])
    assert (result.texts, result.dates) == (["mine - 5:30: ok"], ["2024-03-25"])


def test_someone_with_no_usable_message_is_still_a_speaker(read):
    chat = "25.03.24, 18:02 - Ana: <Medien ausgeschlossen>\n25.03.24, 18:03 - Ben: nice one\n"
    assert read(chat).harvest.needs_speaker


@pytest.mark.parametrize("line", ["{}: {}", "[18:02] <{}> {}", "(6:02:11 PM) {}: {}"])
def test_any_other_chat_log(read, line):
    turns = [("Ana", "hi"), ("Ben", "hello"), ("Ana", "two\nlines"), ("Ben", "bye")]
    log = "\n".join(line.format(*turn) for turn in turns)
    assert read(log, speakers=["Ana"]).texts == ["hi", "two\nlines"]


def test_writing_beside_an_export_is_still_read(read):
    files = {"comments.csv": reddit_comments(["a comment"]), "essay.txt": "An essay."}
    assert read(files).texts == ["a comment", "An essay."]
