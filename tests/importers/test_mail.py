from email.message import EmailMessage

import pytest
from files import mail, mailbox

from ownhand import InputError
from ownhand.importers.harvest import Reason

OWN = "Hi Ben,\n\nsounds good  to me!\n  - see you there\n\nThanks,\nAna"
THEIRS = "Shall we meet at noon?"
OUTLOOK = f"From: Ben <ben@example.org>\nSent: Monday, March 4\nTo: Ana\nSubject: plans\n\n{THEIRS}"


@pytest.mark.parametrize(
    ("rest", "reason"),
    [
        (
            f"On Mon, Mar 4, 2024 at 9:00 AM Ben <\nben@example.org> wrote:\n\n> {THEIRS}\n>",
            "QUOTE",
        ),
        (f"On Monday, 4 March 2024, Ben wrote:\n\n{THEIRS}", "QUOTE"),
        (f"> On 4 Mar 2024, at 09:00, Ben wrote:\n>\n> {THEIRS}", "QUOTE"),
        (f"Am 04.03.24 um 09:00 schrieb Ben:\n> {THEIRS}", "QUOTE"),
        (f"2024-03-04 9:00 GMT+01:00 Ben <ben@example.org>:\n> {THEIRS}", "QUOTE"),
        (f"-----Original Message-----\n{OUTLOOK}", "QUOTE"),
        (f"{'_' * 32}\n{OUTLOOK}", "QUOTE"),
        (f"---------- Forwarded message ---------\n{OUTLOOK}", "FORWARD"),
        (f"Begin forwarded message:\n\n{OUTLOOK}", "FORWARD"),
        ("--  \nAna, who speaks only for herself.", "SIGNATURE"),
        ("-- \nAna Ruiz\nI speak only for myself.", "SIGNATURE"),
        ("Sent from my iPhone", "SIGNATURE"),
        ("Ana Ruiz\nHead of Soup | Example Ltd.\n+44 20 7946 0000", "SIGNATURE"),
        ("This e-mail is meant for the\nintended recipient alone.", "SIGNATURE"),
    ],
)
def test_only_the_senders_own_words(read, rest, reason):
    result = read(mail(f"{OWN}\n\n{rest}"))
    assert (result.texts, result.dates) == ([OWN], ["2024-03-05"])
    assert {piece.reason for piece in result.harvest.dropped} == {Reason[reason]}


@pytest.mark.parametrize(
    "body",
    [
        "On Monday I wrote to them.\nThey said:\nno",
        "Thanks,\nAna\n\nPS bring the keys",
        "Sent from my heart, with love",
        "Call the office\n\nIt is on 020 7946 0000.\nThey open at nine.",
    ],
)
def test_what_only_looks_like_boilerplate_stays(read, body):
    assert read(mail(body)).texts == [body]


def test_answers_between_quotations_are_kept(read):
    body = "On 4 March, Ben wrote:\n> Noon?\n\nyes\n\n> Where?\nthe park\n\n> Bye"
    assert read(mail(body)).texts == ["yes\n\nthe park"]


@pytest.mark.parametrize(
    ("charset", "transfer"),
    [("utf-8", "base64"), ("cp1252", "quoted-printable"), ("utf-8", "8bit")],
)
def test_mime(read, charset, transfer):
    text = "It’s a café, and this line is long enough that it has to be folded on the way. " * 2
    message, attached = EmailMessage(), EmailMessage()
    message["From"], message["Subject"] = "Ana Muñoz <ana@example.org>", "café"
    message.set_content(text, charset=charset, cte=transfer)
    message.add_alternative("<p>The same in HTML</p>", subtype="html")
    message.add_attachment(THEIRS, filename="notes.txt")
    attached.set_content(THEIRS)
    message.add_attachment(attached)
    assert read(bytes(message), speakers=["ana muñoz"]).texts == [text.strip()]


def test_html_mail(read):
    body = (
        '<div dir="ltr">sounds good&nbsp; to me<div><br></div><div>bye</div>'
        '<div class="gmail_signature">Ana Ruiz</div></div><br><div class="gmail_quote">'
        f'<div class="gmail_attr">On Monday Ben wrote:</div><blockquote>{THEIRS}</blockquote></div>'
    )
    assert read(mail(body, headers="Content-Type: text/html\n")).texts == [
        "sounds good  to me\n\nbye"
    ]


def test_flowed_lines_are_joined(read):
    flowed = "Content-Type: text/plain; format=flowed\n"
    assert read(mail("one \ntwo \nthree\nfour\n-- \nAna", headers=flowed)).texts == [
        "one two three\nfour"
    ]


MAILBOX = mailbox(
    [
        mail("first\n\n>From here on it is mine.\nFrom 9:00 until 10:00 in 2024"),
        mail("second", "ANA@example.org"),
        mail(THEIRS, "Ben <ben@example.org>"),
        mail(THEIRS, subject="Fwd: plans"),
        mail("I am away.", headers="Auto-Submitted: auto-replied\n"),
    ]
)


@pytest.mark.parametrize("speaker", ["ana@example.org", "ana ruiz", "Ana Ruiz <ana@example.org>"])
def test_mbox(read, speaker):
    result = read(MAILBOX, speakers=[speaker])
    assert result.texts == [
        "first\n\nFrom here on it is mine.\nFrom 9:00 until 10:00 in 2024",
        "second",
    ]
    assert result.dropped(Reason.SPEAKER) == result.dropped(Reason.FORWARD) == [THEIRS]


def test_nothing_is_kept_until_the_speaker_is_known(read):
    result = read(MAILBOX)
    assert result.texts == []
    with pytest.raises(InputError, match=r"“Ana Ruiz <ana@example.org>” \(2\), “Ben.*--speaker"):
        result.harvest.require_speaker()
    with pytest.raises(InputError, match=r"no speaker “Cy”.*Ana Ruiz"):
        result.harvest.choose(["Cy"])


def test_a_name_that_two_people_share_is_not_enough(read):
    both = mailbox([mail("mine", "Sam <a@example.org>"), mail("his", "Sam <b@example.org>")])
    with pytest.raises(InputError, match=r"could be.*a@example.*b@example"):
        read(both, speakers=["Sam"])
