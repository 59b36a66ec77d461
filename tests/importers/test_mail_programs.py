"""What each mail program adds around the sender's words, in its own language."""

import base64
import textwrap
from email.message import EmailMessage

import pytest
from files import mail, mailbox

from ownhand.importers.harvest import Reason

OWN = "That works for me, and I will bring the keys."
THEIRS = "Could we meet at the shed on Friday?"
BEN, ANA = "Ben Adler <ben@example.org>", "Ana Ruiz <ana@example.org>"
HTML = "Content-Type: text/html; charset=utf-8\n"
LONG = (
    "I walked over to the allotment this morning and found that the gate had been left open again. "
    "The hens were all over the path, and it took me most of an hour to get them back in."
)

HEADERS = [
    "От: Ben Adler\nКому: Ana Ruiz\nТема: shed",
    "Lähettäjä: ben adler\nLähetetty: 3. maaliskuuta 2025 9.00\nVastaanottaja: ana",
    f"Onderwerp: the shed\nDatum: 3 maart 2025 09:00\nAfzender: {BEN}\nAan: Ana",
    f"Date: Mon, 3 Mar 2025 09:00:00 +0000\nSubject: shed\nFrom: {BEN}",
    "FROM: Ben Adler\nSENT: Monday\nTO: Ana",
    "---------- Пересылаемое сообщение ----------",
    f"-------- Ursprungligt meddelande --------Från: {BEN} Datum: 2025-03-03 09:00 Till: Ana",
    f"De: {BEN}\nFecha: lunes, 3 de marzo de 2025, 9:00\nPara: {ANA}\nAsunto: shed",
    "От: Ben Adler\nОтправлено: 3 марта 2025 г. 9:46\nКому: Ana\nТема: shed",
    f"Lähettäjä: {BEN}\nLähetetty: maanantai 3. maaliskuuta 2025 9.00\nAihe: shed",
    "发件人： Ben Adler\n发送时间： 2025年3月3日 9:00\n收件人： Ana\n主题： shed",
    f"差出人: {BEN}\n送信日時: 2025年3月3日 9:00",
    f"보낸 사람: {BEN}\n보낸 날짜: 2025년 3월 3일 월요일 오전 9:00\n받는 사람: Ana",
    f"\u200fמאת: {BEN}\n\u200fנשלח: יום שני 03 מרץ 2025 09:00\n\u200fאל: Ana",
    f"De\xa0: {BEN}\nEnvoyé\xa0: lundi 3 mars 2025 09:00\nÀ\xa0: Ana\nObjet\xa0: shed",
    f"*Feladó:* {BEN}\n*Küldve:* 2025. március 3. 9:00\n*Címzett:* Ana",
    "Kimden: Ben Adler [mailto:ben@example.org]\n\nKime: Ana\n\nKonu: shed",
    "Από: Adler, Ben\nΠρος: Ana; Cy <cy@example.org>;\n Di <di@example.org>\nΣτάλθηκε: 3/3/25 9:00",
    f"{'_' * 32}\nNadawca: Ben Adler\nWysłane: 3 marca 2025 09:00",
    f"-----Исходное сообщение-----\nОт: {BEN}\nКому: Ana",
    f"-------- Välitetty viesti --------\nAihe: shed\nPäiväys: 3.3.2025 9.00\nLähettäjä: {BEN}",
    f"Početak proslijeđene poruke:\n\nŠalje: {BEN}\nDatum: 3. ožujka 2025. u 09:00\nPrima: Ana",
    f" On Monday, 3 March 2025, 09:00:00 GMT, {BEN} wrote: ",
    f"W dniu 3.03.2025 o 09:00, {BEN} pisze:",
    f"{BEN} 于2025年3月3日周一 09:00写道：",
    "3 марта 2025 г., в 09:00, Ben Adler написал(а):",
]
ATTRIBUTIONS = [
    f"пн, 3 мар. 2025 г. в 09:00, {BEN}:",
    "ma 3.3.2025 klo 9.00 Ben Adler (ben@example.org) kirjoitti:",
    "Dne 03. 03. 25 v 9:00 Ben Adler napsal(a):",
    "3 Mar 2025 Pzt, 09:00 tarihinde Ben Adler <ben@example.org>\nşunu yazdı:",
    "2025년 3월 3일 (월) 오전 9:00, Ben Adler <\nben@example.org>님이 작성:",
    f"Quoting {BEN}:",
]


@pytest.mark.parametrize("header", HEADERS)
def test_an_earlier_mail_under_any_locales_header(read, header):
    as_html = f"{OWN}\n\n{header}\n\n{THEIRS}".replace("<", "&lt;").replace("\n", "<br>")
    for message in (mail(f"{OWN}\n\n{header}\n\n{THEIRS}"), mail(as_html, headers=HTML)):
        result = read(message)
        assert result.texts == [OWN]
        assert THEIRS in result.dropped(Reason.QUOTE)[-1]


@pytest.mark.parametrize("attribution", ATTRIBUTIONS)
def test_an_answer_under_any_locales_attribution(read, attribution):
    body = f"Hi Ben,\n\n{attribution}\n> {THEIRS}\n\n{OWN}"
    assert read(mail(body)).texts == [f"Hi Ben,\n\n{OWN}"]


def test_a_quoted_forward_loses_its_lead_in(read):
    header = f"Начало переадресованного сообщения:\n\n> От: {BEN}\n> Дата: 3 марта 2025 г., 09:00"
    assert read(mail(f"{OWN}\n\n{header}\n>\n> {THEIRS}")).texts == [OWN]


@pytest.mark.parametrize(
    "typed",
    [
        "Who: Ben Adler\nWhen: 3 March 2025, 10:00\nWhere: the shed",
        "Contact: ben@example.org\nDate: 3 March 2025, 10:00\nRSVP: by Monday",
        "Ben: paint the door\nAna: buy the nails by 3 March 2025\nCy: bring a ladder",
        "Please send these to Ben <ben@example.org> by 3 March 2025 at 10:00:",
        "On Monday 3 March I wrote:",
        "From: the top of the hill\nthere is a view",
        "-----\nNote: it may rain\nTip: bring a coat",
        "I left my iPhone there",
        "API: Done\nSDK: Done\nCLI: 3 March 2025",
        "Wifi: Shed\nCheckin: 15:00\nAirbnb: Rose Cottage",
        "Priyanka: Monday\nSiobhan: 3 March 2025\nMateusz: Friday",
        "----- Ana Ruiz -----",
        "---------- the other thing ----------",
        "Byeee seeya laterrr",
        "Sent from my phone so I could not attach it",
    ],
)
def test_what_the_sender_typed_in_a_like_shape_stays(read, typed):
    assert read(mail(f"Hello,\n\n{typed}\n\n{OWN}")).texts == [f"Hello,\n\n{typed}\n\n{OWN}"]
    assert read(mail(f"{OWN}\n\n{typed}")).texts == [f"{OWN}\n\n{typed}"]


def test_a_postscript_above_a_header_stays(read):
    body = f"{OWN}\nPS: Bring Ben"
    assert read(mail(f"{body}\n\n{HEADERS[0]}\n\n{THEIRS}")).texts == [body]


def test_the_senders_own_lead_in_to_a_quotation_stays(read):
    lead_in = "This is what you told me on 3 March 2025:"
    assert read(mail(f"{lead_in}\n> {THEIRS}\n\n{OWN}")).texts == [f"{lead_in}\n\n{OWN}"]


@pytest.mark.parametrize(
    "attribution",
    [
        '\ufeffOn 03/03/2025, 09:00, "Ben" <ben@example.org <mailto:ben@example.org>> wrote:',
        'Am 03.03.25, 09:00 schrieb "Ben Adler" <ben@example.org>:',
        '\ufeff03.03.2025, 09:00, "Ben Adler" <ben@example.org> написал:',
    ],
)
def test_outlook_for_mac_indents_its_quotations(read, attribution):
    body = (
        f"Hi,\n\n{attribution}\n\n    {THEIRS}\n    \n    Or later?\n\n{OWN}\n\n    Bye\nfrom Ben"
    )
    assert read(mail(body)).texts == [f"Hi,\n\n{OWN}"]


@pytest.mark.parametrize(
    "markup",
    [
        f'<div class="gmail_quote"><div dir="ltr">{OWN}</div></div>',
        f'<div class="gmail_quote"><div class="gmail_attr">Ben:<br></div>'
        f'<blockquote class="gmail_quote">{THEIRS}<blockquote>Older</blockquote></blockquote>'
        f"<div>{OWN}</div></div>",
        f'{OWN}<div class="gmail_quote"><div class="gmail_attr">----- Пересланное -----<br>'
        f"От: Ben &lt;ben@example.org&gt;<br>Date: 3 мар. 2025 г. в 09:00<br></div>{THEIRS}</div>",
        f'<div class="moz-cite-prefix">{OWN}</div><div class="moz-cite-prefix">3.03.2025 9:00, Ben '
        f'пишет:<br></div><blockquote type="cite"><pre>{THEIRS}</pre></blockquote>',
        f'<div class="moz-forward-container">{OWN}<br><br>-------- Doorgestuurd --------<table '
        f'class="moz-email-headers-table"><tr><th>Onderwerp:</th><td>a</td></table>{THEIRS}</div>',
        f'{OWN}<div class="gmail_attr">Ben kirjoitti:<br></div><div>{THEIRS}</div>',
        f'<div class="protonmail_quote">On Monday, Ben wrote:<blockquote type="cite">{THEIRS}'
        f"</blockquote>{OWN}</div>",
        f"<p>{OWN}</p><table><tr><td>От:</td><td>Ben</td></tr><tr><td>Дата:</td><td>3.3.2025 9:00"
        f"</td></tr><tr><td>Кому:</td><td>Ana</td></tr></table><p>{THEIRS}</p>",
        f'<div class="yahoo_quoted"><div>{OWN}</div></div>',
        f'<blockquote style="margin:0 0 0 40px;border:none;padding:0px">{OWN}</blockquote>',
        f'<div>{OWN}</div><hr><div id="x_divRplyFwdMsg">Ben</div><div>{THEIRS}</div>',
        f'<div>{OWN}</div><div class="yahoo_quoted"><div>{THEIRS}</div></div>',
        f'<div>On Monday, Ben wrote:</div><blockquote type="cite">{THEIRS}</blockquote>{OWN}',
        f'<div>{OWN}</div><div id="ms-outlook-mobile-signature">Anything at all</div>',
    ],
)
def test_only_the_quotation_in_a_wrapper_goes(read, markup):
    assert read(mail(markup, headers=HTML)).texts == [OWN]


def test_outlooks_paragraphs_are_lines(read):
    lines = ["Hi,", "&nbsp;", "one", "two"]
    markup = "\n".join(f'<p class="MsoNormal">{line}<o:p></o:p></p>' for line in lines)
    assert read(mail(markup, headers=HTML)).texts == ["Hi,\n\none\ntwo"]


@pytest.mark.parametrize(
    "footer",
    [
        "Sent from my Verizon, Samsung Galaxy smartphone",
        "Sent from my T-Mobile 5G Device\nGet Outlook for Android<https://aka.ms/AAb9ysg>",
        "Sent from Mail<https://go.microsoft.com/fwlink/?LinkId=550986> for Windows",
        "Sent from my iPhone, please excuse any typos",
        "Sent from the all new AOL app for iOS",
        "Sent with Proton Mail secure email.",
        "Sent from my Fairphone",
        "Sent from Fastmail",
        "Enviado do meu celular",
        "Skickat från min iPhone",
        "Verstuurd vanaf mijn iPad",
        "Von meinem iPhone gesendet",
        "Envoyé de mon iPhone",
        "Enviado desde mi iPhone",
        "Inviato da iPhone",
        "Отправлено с iPhone",
        "iPhoneから送信",
        "Obtener Outlook para iOS<https://aka.ms/o0ukef>",
    ],
)
def test_a_clients_footer(read, footer):
    result = read(mail(f"{OWN}\n\n{footer}\n\nOn Monday, Ben wrote:\n> {THEIRS}"))
    assert result.texts == [OWN]
    assert "\n".join(result.dropped(Reason.SIGNATURE)) == footer


@pytest.mark.parametrize("subtype", ["plain", "html"])
def test_text_around_inline_photos(read, subtype):
    message, mixed = EmailMessage(), EmailMessage()
    message["From"], message["Subject"] = ANA, "fence"
    message.make_alternative()
    mixed.set_content("Here it is.", subtype)
    for text in ("And here it is now.", OWN):
        mixed.add_attachment(b"photo", "image", "png", disposition="inline", filename="a.png")
        mixed.add_attachment(text, subtype, disposition="inline")
    message.attach(mixed)
    result = read(bytes(message))
    assert result.texts == [f"Here it is.\n\nAnd here it is now.\n\n{OWN}"]
    assert result.dropped(Reason.ATTACHMENT) == ["image/png"] * 2


def test_the_html_form_has_the_line_breaks_that_were_typed(read):
    message = EmailMessage()
    message["From"], message["Subject"] = ANA, "hens"
    message.set_content(f"*Hi*,\n{textwrap.fill(LONG, 76)}\nBye")
    message.add_alternative(f"<div><b>Hi</b>,</div><div>{LONG}</div><div>Bye</div>", "html")
    assert read(bytes(message)).texts == [f"Hi,\n{LONG}\nBye"]


@pytest.mark.parametrize("width", range(70, 79))
def test_plain_text_is_unwrapped(read, width):
    link = f"See https://example.org/{'a' * 80} too"
    rest = f"\n\n{link}\n\nTo do:\n- mend the gate\n- count the hens\n\nThanks,\nAna"
    assert read(mail(f"Hi,\n{textwrap.fill(LONG, width)}{rest}")).texts == [f"Hi,\n{LONG}{rest}"]


def test_long_lines_that_were_typed_stay_apart(read):
    body = (
        f"{LONG[:93]}\nand that was not all of it, as you will see when you come over on Friday\nok"
    )
    assert read(mail(body)).texts == [body]


@pytest.mark.parametrize(
    ("header", "reason"),
    [
        ("X-Gmail-Labels: Unread,Spam", "SPAM"),
        ("X-Gmail-Labels: Trash,Category Promotions", "DELETED"),
        ("x-gmail-labels: Opened,\n Bin", "DELETED"),
        ("X-Gmail-Labels: Papierkorb,Gesendet", "DELETED"),
        ("X-Gmail-Labels: =?UTF-8?Q?Ko=C5=A1,Nep=C5=99e=C4=8Dten=C3=A9?=", "DELETED"),
        ("X-Gmail-Labels: =?UTF-8?B?0KHQv9Cw0Lw=?=", "SPAM"),
        ("X-Mozilla-Status: 0009", "DELETED"),
    ],
)
def test_spam_and_trash_are_not_sent_mail(read, header, reason):
    sent = mail(OWN, headers="X-Gmail-Labels: Sent,Spam recipes\nX-Mozilla-Status: 0001\n")
    others = [mail(THEIRS, sender, "A prize", f"{header}\n") for sender in (ANA, BEN)]
    result = read(mailbox([sent, *others]))
    assert result.texts == [OWN]
    assert result.dropped(Reason[reason]) == ["A prize"] * 2


def test_a_junk_folder_is_not_sent_mail(read):
    folders = {"Sent": mailbox([mail(OWN)]), "Junk.mbox/mbox": mailbox([mail(THEIRS)])}
    assert read(folders).texts == [OWN]


def test_each_mail_of_a_mailbox_has_its_own_charset(read):
    def encoded(text, charset):
        headers = f"Content-Type: text/plain; charset={charset}\n"
        return mailbox([mail(text, headers=headers)]).encode(charset)

    texts = {"utf-8": "it’s a café", "cp1252": "it’s the café", "iso-8859-2": "it is in Łódź"}
    both = b"".join(encoded(text, charset) for charset, text in texts.items())
    assert read(both).texts == [*texts.values()]


def test_a_space_after_a_header_hides_no_encoding(read):
    body = base64.b64encode(OWN.encode()).decode()
    assert read(mail(body, headers="Content-Transfer-Encoding: base64 \n")).texts == [OWN]


def test_an_attachment_of_raw_bytes_spoils_no_mailbox(read):
    picture = mail("\0\1\2", headers="Content-Type: image/png\n")
    assert read(mailbox([picture, mail(OWN)])).texts == [OWN]
