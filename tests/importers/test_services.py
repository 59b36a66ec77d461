"""Exports in other languages, and the pages and notices that services add to them."""

import json

import pytest
from files import mail, mailbox, reddit_comments, table, zipped

from ownhand.importers.harvest import Reason

OWN, OTHERS = "I don’t think it will rain 😊", "These are the words of somebody else."
PAGE = f"<html><body><p>{OTHERS}</p></body></html>"


def as_meta(value):
    """Each byte of UTF-8 is escaped as if it were a character."""
    escaped = json.dumps(value, ensure_ascii=False).encode().decode("latin-1")
    return json.dumps(json.loads(escaped))


def said(content=None, sender="Zoë Ruiz", **more):
    return {"sender_name": sender, "timestamp_ms": 1709661731000, "content": content, **more}


def test_messenger_and_instagram_chats(read):
    messages = [
        said(OWN, reactions=[{"reaction": "❤", "actor": "Ben"}]),
        said(OTHERS, "Ben"),
        said("look at this one", share={"link": "https://example.org", "share_text": OTHERS}),
        said("Zoë sent an attachment.", share={"share_text": OTHERS}),
        said("Du hast einen Anhang gesendet.", share={"link": "https://example.org"}),
        said(photos=[{"uri": "a.jpg"}]),
        said("Liked a message"),
        said("Reacted 😂 to your message "),
        said("A réagi 😂 à votre message "),
        said("Zoë named the group Soup club."),
        said("You called Ben.", call_duration=0),
        said(is_unsent=True),
    ]
    chat = {"participants": [{"name": "Zoë Ruiz"}, {"name": "Ben"}], "messages": messages}
    result = read(as_meta(chat), speakers=["Zoë Ruiz"])
    assert (result.texts, result.dates) == ([OWN, "look at this one"], ["2024-03-05"] * 2)
    assert len(result.harvest.dropped) == len(messages) - 2


def test_an_encrypted_messenger_chat(read):
    messages = [
        {"senderName": name, "text": text, "timestamp": 1709661731000, "isUnsent": False}
        for name, text in (("Ana", OWN), ("Ben", OTHERS))
    ]
    chat = json.dumps({"participants": ["Ana", "Ben"], "messages": messages})
    assert read(chat, speakers=["Ana"]).texts == [OWN]


def test_a_whole_facebook_or_instagram_export(read):
    comment = {"Comment": {"value": "@ben that’s lovely"}, "Media Owner": {"value": "ben"}}
    picture = {"uri": "a.jpg", "creation_timestamp": 1709661731, "title": "my first café"}
    top = "your_instagram_activity"
    files = {
        f"{top}/messages/inbox/b_1/message_1.json": {"participants": [], "messages": [said(OWN)]},
        f"{top}/comments/post_comments_1.json": [{"string_map_data": comment}],
        f"{top}/media/posts_1.json": [{"media": [picture]}],
        f"{top}/posts/your_posts_1.json": [{"timestamp": 1, "data": [{"post": "it’s a post"}]}],
        "logged_information/notifications.json": {"notifications_v2": [{"text": OTHERS}]},
    }
    sent = {f"{top}/messages/inbox/b_1/files/essay.txt": OTHERS, "start_here.html": PAGE}
    result = read(zipped({name: as_meta(value) for name, value in files.items()} | sent))
    assert sorted(result.texts) == sorted([OWN, "that’s lovely", "my first café", "it’s a post"])


@pytest.mark.parametrize(
    ("messages", "account"), [("Nachrichten", "Konto"), ("メッセージ", "アカウント")]
)
@pytest.mark.parametrize("channel", ["c1", "123456789012345678"])
def test_discord_in_any_language(read, messages, account, channel):
    own = json.dumps([{"ID": 1, "Timestamp": "2024-03-05 18:02:11", "Contents": OWN}])
    chats = {"index.json": json.dumps({"1": OTHERS}), f"{channel}/messages.json": own}
    files = {f"{messages}/{name}": content for name, content in chats.items()}
    files |= {"README.txt": OTHERS, f"{account}/user.json": json.dumps([{"text": OTHERS}])}
    result = read(zipped(files), "package.zip")
    assert result.texts == read(chats, messages).texts == [OWN]
    assert len(result.dropped(Reason.NOT_WRITING)) == 3


@pytest.mark.parametrize(
    "message",
    [
        f"{OWN} <Diese Nachricht wurde bearbeitet.>",
        f"{OWN} <Se editó este mensaje.>",
        f"{OWN} <Ce message a été modifié>",
        f"{OWN} <Dit bericht is bewerkt>",
        f"{OWN} <このメッセージは編集されました>",
        f"{OWN} \u200eBild weggelassen",
        f"IMG-20240305-WA0001.jpg (plik załączony)\n{OWN}",
        "ubicación: https://maps.google.com/?q=1.5,-2.5",
        "position : https://maps.google.com/?q=1.5,2.5",
        "UMFRAGE:\nwhen shall we meet\nOPTION: on Friday (2 Stimmen)\nOPTION: later (0 Stimmen)",
        "Verpasster Sprachanruf",
        "Meddelandet raderades",
        "Standort: https://maps.example.org/place/x",
        f"{OWN} [12/03, 18:02] Bo: {OTHERS}",
        f"[18:02] Bo: {OTHERS}",
        "Dit bericht is verwijderd",
        "<Mídia oculta>",
    ],
)
def test_whatsapps_notices_in_any_language(read, message):
    result = read(f"25.03.24, 18:02 - Ana: {message}\n25.03.24, 18:03 - Ana: ok\n")
    assert result.texts == [OWN, "ok"][OWN not in message :]
    assert len(result.harvest.dropped) == 1


@pytest.mark.parametrize(
    "typed",
    ["then he said <insert joke here>", "notes.txt (the old one)", "look: https://a.org/?q=b"],
)
def test_what_only_looks_like_a_notice_stays(read, typed):
    assert read(f"25.03.24, 18:02 - Ana: {typed}\n").texts == [typed]


@pytest.mark.parametrize(
    "stamp",
    [
        "[12/03, 18:02] Bo Test: ",
        "[3/12, 6:02\u202fPM] Bo: ",
        "[18:02, 12.3.2025] +44 7700 900123: ",
        "Bo Test, [12.03.2025 18:02]\n",
        "Bo — 12/03/2025 18:02\n",
        "bo_test — Today at 6:02 PM\n",
    ],
)
def test_lines_pasted_from_another_chat(read, stamp):
    pasted = f"look at this\n{stamp}{OTHERS}\nand more\n{stamp}{OTHERS}\n\n{OWN}"
    for content in (
        f"13/03/2025, 10:00 - Ana: {pasted}\n",
        json.dumps({"messages": [{"from": "Ana", "text": pasted}]}),
        json.dumps([{"ID": 1, "Contents": pasted}]),
        mail(pasted),
        f"Dear diary,\n\n\n\n\n\n{pasted}",
    ):
        result = read(content)
        assert [text.split("\n\n\n")[-1] for text in result.texts] == [f"look at this\n\n{OWN}"]
        assert "and more" in "".join(result.dropped(Reason.QUOTE))


def test_a_file_of_copied_messages_is_a_chat(read):
    copied = f"[12/03, 18:02] Bo: {OTHERS}\n[12/03, 18:03] Ana: {OWN}\n"
    result = read(copied, speakers=["Ana"])
    assert (result.texts, result.dates, result.harvest.notes) == ([OWN], [None], ())


def test_reddit_titles(read):
    posts = [
        ("Salt &amp; pepper?", "[removed]"),
        ("[deleted by user]", "[deleted]"),
        ("Why?", "So."),
    ]
    rows = [("subreddit", "Title", "body"), *(("soup", *post) for post in posts)]
    assert read(table(rows)).texts == ["Salt & pepper?", "Why?\n\nSo."]


@pytest.mark.parametrize("cut", ["…", "… https://t.co/self", "", " https://t.co/se…"])
def test_a_long_post_on_x_comes_once_and_whole(read, cut):
    start = "see https://t.co/a & then tell me what you think of the second half, which is the part"
    link = {"shortUrl": "https://t.co/a", "expandedUrl": "https://example.org"}
    note = {"noteTweet": {"core": {"text": f"{start} that matters.", "urls": [link]}}}
    tweet = {"tweet": {"full_text": f"@ben {start.replace('&', '&amp;')}{cut}"}}
    result = read(
        {
            "data/note-tweet.js": f"window.YTD.note_tweet.part0 = {json.dumps([note])}",
            "data/tweets.js": f"window.YTD.tweets.part0 = {json.dumps([tweet])}",
        }
    )
    assert result.texts == [f"{start} that matters.".replace("t.co/a", "example.org")]
    assert len(result.dropped(Reason.DUPLICATE)) == 1


@pytest.mark.parametrize("index", ["archive_browser.html", "Archiv_Übersicht.html", "索引.html"])
def test_takeouts_own_pages(read, index):
    chat = [{"creator": {"name": name}, "text": f"it is from {name}"} for name in ("Ana", "Ben")]
    own = {"Mail/All.mbox": mailbox([mail(OWN)]), "Drive/essay.html": "<p>An essay.</p>"}
    own["Google Chat/Groups/DM 1/messages.json"] = json.dumps({"messages": chat})
    own["Keep/note.json"] = json.dumps({"textContent": "A note of mine."})
    others = {
        index: PAGE,
        "Keep/note.html": "<div>3 March</div><div>A note of mine.</div>",
        "My Activity/Search/MyActivity.html": PAGE,
        "Mail/User Settings/Vacation Responder.json": json.dumps([{"body": OTHERS}]),
    }
    files = {f"Takeout/{name}": content for name, content in (own | others).items()}
    result = read(zipped(files), "takeout.zip", speakers=["ana@example.org", "Ana"])
    assert result.texts == ["An essay.", "it is from Ana", "A note of mine.", OWN]
    assert len(result.dropped(Reason.NOT_WRITING)) == len(others)


def test_telegrams_own_pages(read):
    page = f'<html><div class="page_wrap"><div class="page_header">{OTHERS}</div></div></html>'
    files = {
        "export_results.html": PAGE,
        "lists/contacts.html": PAGE,
        "chats/c/messages.html": page,
    }
    result = read(files | {"essay.txt": OWN})
    assert result.texts == [OWN]
    assert len(result.dropped(Reason.NOT_WRITING)) == len(files)


@pytest.mark.parametrize("name", ["chatlog__message", "pam _3-95 _2ph- _a6-g uiBoxWhite"])
def test_a_chat_page_is_refused_however_long_its_style_sheet(read, name):
    page = f'<html><style>{"a {} " * 20_000}</style><div class="{name}">{OTHERS}</div></html>'
    assert "as JSON" in read(page).problem


def test_a_character_at_the_edge_of_the_first_lines_hides_no_format(read):
    for padding in range(4):
        line = f"3/25/24, 6:02\u202fPM - Ana: ok {'x' * padding}{'😊' * 30}\n"
        assert read(line * 500).dates == ["2024-03-25"]


def test_instagram_gives_only_the_last_version_of_an_edited_message(read):
    def minute(number, content, sender="Ana"):
        return said(content, sender, timestamp_ms=1709661731000 + number * 60_000)

    messages = [
        minute(64, "see you at the station at ten (edited)"),
        minute(63, "see you at the station at nine (edited)"),
        minute(62, "see you at the station at nine", "Ben"),
        minute(61, "and bring a coat"),
        minute(60, "see you at teh staton at nine"),
        minute(30, "I will be late (edited)"),
        minute(1, "I will be late again"),
    ]
    result = read(as_meta({"participants": [], "messages": messages}), speakers=["Ana"])
    assert result.texts == [
        "see you at the station at ten",
        "and bring a coat",
        "I will be late",
        "I will be late again",
    ]


def test_reddits_escapes_are_undone_outside_code(read):
    body = r"\> 5 is my snake\_case \*name\* in `a\_b` and C:\temp ¯\_(ツ)_/¯"
    expected = r"> 5 is my snake_case *name* in `a\_b` and C:\temp ¯\_(ツ)_/¯"
    assert read(reddit_comments([body])).texts == [expected]


def test_a_name_in_another_letter_case_is_the_same_speaker(read):
    rows = [("author", "text"), ("ANA", "one"), ("Ana", "two"), ("Ana", "three")]
    assert read(table(rows)).texts == ["one", "two", "three"]
    result = read(table([*rows, ("Ben", "four")]), speakers=["ANA"])
    assert (result.speakers, result.texts) == ({"Ana": 3, "Ben": 1}, ["one", "two", "three"])


def test_slack(read):
    def posted(text, user="U01AAA111", **more):
        return {"type": "message", "user": user, "text": text, "ts": "1741860000.0001", **more}

    smile = {"type": "emoji", "name": "+1", "unicode": "1f44d-1f3fb"}
    day = [
        posted("<@U01AAA111> has joined the channel", subtype="channel_join"),
        posted("<!here> see <https://example.org/?a&amp;b|the plan> &amp; &lt;b&gt; at 10:30:15"),
        posted("&gt; his words\nfine :+1::skin-tone-2:", blocks=[{"elements": [smile]}]),
        posted("write to <mailto:a@example.org|a@example.org>", subtype="thread_broadcast"),
        posted("look at this\n```x = 1```", attachments=[{"text": OTHERS}]),
        posted("an earlier try", subtype="message_changed"),
        posted("the build has passed", bot_id="B01"),
        posted(OTHERS, "U02BBB222"),
        posted("a guest is here", "W03CCC333", user_profile={"real_name": "Cy Guest"}),
    ]
    users = [
        {"id": "U01AAA111", "name": "ana", "profile": {"real_name": "Ana Ruiz"}},
        {"id": "U02BBB222", "name": "ana2", "real_name": "Ana Ruiz"},
        {"id": "U04DDD444", "name": "silent", "real_name": "Di Silent"},
    ]
    files = {"channels.json": [{"purpose": OTHERS}], "a/2025-03-13.json": day, "users.json": users}
    result = read(zipped({name: json.dumps(it) for name, it in files.items()}), speakers=["ana"])
    assert result.speakers == {"Ana Ruiz <ana>": 4, "Ana Ruiz <ana2>": 1, "Cy Guest <W03CCC333>": 1}
    assert result.texts == [
        "see the plan & <b> at 10:30:15",
        "fine 👍🏻",
        "write to a@example.org",
        "look at this",
    ]
    assert set(result.dates) == {"2025-03-13"}


def test_signal(read):
    bodies = [
        "\n\n> his words\n> more\n\nI agree  \n(- Bo: 👍, Cy Two: 😂 -)![a.jpg](./media/a.jpg)  ",
        "my notes  [b (1).txt](./media/b%20(1).txt)  (media not exported)  ",
        "  [😀](../exported_stickers/1/2.webp)  ",
        "  \n(( sticker ))",
        "Outgoing voice call (accepted, 1m 5s)  ",
        "(This message was deleted)",
    ]
    chat = "".join(f"[2025-03-13 10:00:01] Me: {body}\n\n" for body in bodies)
    others = {"Bo/index.html": PAGE, "Bo/media/b (1).txt": OTHERS, "Bo/data.json": f'["{OTHERS}"]'}
    assert read({"Bo/chat.md": chat, **others}).texts == ["I agree", "my notes"]


def test_wordpress(read):
    def item(content, kind="post", status="publish", author="ana", comments=()):
        replies = "".join(
            f"<wp:comment><wp:comment_author>Ana Ruiz</wp:comment_author><wp:comment_content>{text}"
            f"</wp:comment_content><wp:comment_approved>1</wp:comment_approved><wp:comment_user_id>"
            f"{user}</wp:comment_user_id></wp:comment>"
            for user, text in comments
        )
        return (
            f"<item><title>Us &amp;amp; it</title><dc:creator>{author}</dc:creator>"
            f"<content:encoded><![CDATA[{content}]]></content:encoded>"
            f"<wp:post_date>2025-03-13 10:00:00</wp:post_date>"
            f"<wp:status>{status}</wp:status><wp:post_type>{kind}</wp:post_type>{replies}</item>"
        )

    classic = (
        'It was thier [sic] café\x0b.\nWe went in.\n\n[gallery ids="1,2"]'
        "\n\n[code]if a<b: go()[/code]"
        f"\n\n<blockquote>{OTHERS}</blockquote>\n\n[note]<b>Then</b>[/note]\n\n<i>we left</i>"
    )
    blocks = "<!-- wp:paragraph -->\n<p>{}</p>\n<!-- /wp:paragraph -->\n\n"
    items = [
        item(classic, comments=[(0, OTHERS), (1, "Thank you for that")]),
        item(blocks.format("One<br>two") + blocks.format("three"), "page", "draft"),
        item("I threw this away", status="trash"),
        item("A message from the contact form", "feedback"),
        item("Welcome to WordPress. This is your first post."),
        item(OTHERS, author="ben"),
    ]
    export = (
        '\n<?xml version="1.0" encoding="UTF-8" ?>\n<!-- generator="WordPress/6.7" -->\n<rss\n'
        'xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:wp="http://wordpress.org/'
        'export/1.2/" xmlns:dc="http://purl.org/dc/elements/1.1/"><channel><wp:author>'
        "<wp:author_id>1</wp:author_id>"
        "<wp:author_login>ana</wp:author_login><wp:author_display_name>Ana Ruiz"
        f"</wp:author_display_name></wp:author>{''.join(items)}</channel></rss>"
    )
    result = read(export.encode("cp1252"), speakers=["Ana Ruiz"])
    assert result.texts == [
        "Us & it\n\nIt was thier [sic] café.\nWe went in.\n\nThen\n\nwe left",
        "Thank you for that",
        "Us & it\n\nOne\ntwo\n\nthree",
    ]
    assert result.dates[0] == "2025-03-13"
    assert "damaged" in read(export[:-9]).problem
