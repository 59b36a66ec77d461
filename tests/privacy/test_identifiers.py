"""In each case, what stands between ⟦ and ⟧ must go whole, and nothing else."""

import random
import re

import pytest

from ownhand.privacy.leaks import addresses, identifiers
from ownhand.privacy.leaks.finder import find_leaks
from ownhand.privacy.marks import Unmarked

GO = {
    "phone": [
        "Call me on ⟦312‑555‑0187⟧ after six.",
        "You can call me on ⟦312-555-0187/312-555-0164⟧ any evening.",
        "Try ⟦312-555-0187/0164⟧ or ⟦312-555-0187 or 0164⟧.",
        "Both work: ⟦3125550187⟧,⟦3125550164⟧.",
        "The log line said phone=⟦3125550187⟧ next to my complaint.",
        "Call me,⟦415-555-0132⟧ please",
        "Call me on ⟦07700 900123⟧ days or evenings.",
        "Mob.⟦9876543210⟧ is mine.",
        "Tel:⟦+442079460000⟧",
        "My phone is ⟦+1 (415) 555‑0132⟧.",
        "Call me on ⟦415 - 555 - 0199⟧.",
        "It is ⟦+44 (0)20 7946 0000⟧, or ⟦(020) 7946 0958⟧.",
        "They gave out ⟦312.555.0187 ext. 44⟧ to everyone.",
        "Ring ⟦312-555-0187⟧ 24 hours a day.",
        "Ring ⟦020 7946 0958⟧ 24/7.",
        "Since 2019 ⟦312-555-0187⟧ has been mine.",
        "Her desk is ⟦06 12 34 56 78⟧ or ⟦06.12.34.56.79⟧.",
        "It was ⟦030/1234567⟧ then.",
        "WhatsApp ⟦+91 98765 43210⟧…",
        "On the wall was ⟦98765-43210⟧.",
        "It is ⟦３１２－５５５－０１８７⟧ now.",
        "text ⟦three one two five five five oh one eight seven⟧ tonight",
        "⟦9123 4567⟧ is my mobile.",
        "Ring ⟦555-0187⟧ or ⟦1-800-555-HELP⟧.",
        "Ask for extension ⟦4471⟧.",
        "Tel: ⟦020 7946 0958⟧\n12 Alder Road",
        "ring me...⟦07700900123⟧thanks",
        "My number's ⟦555 0187⟧, or ⟦4 1 5 5 5 5 0 1 3 2⟧.",
        "(⟦312-555-0187⟧)",
    ],
    "email": [
        "You can write to ⟦niamh.o'rourke@corvane.example⟧ about the rota.",
        "Write to '⟦d’arcy@corvane.example⟧'.",
        r"Write to ⟦jo\_birch@corvane.example⟧ or ⟦jo\@corvane.example⟧.",
        "It had ⟦jo.birch%40corvane.example⟧ and ⟦jo&#64;corvane&#46;example⟧ in it.",
        'Try ⟦"jo birch"@corvane.example⟧.',
        "email=⟦jo@corvane.example⟧,⟦al@corvane.example⟧/⟦cy@corvane.example⟧;",
        "Write to ⟦jo [at] corvane [dot] co [dot] uk⟧ please",
        "Write to ⟦jo dot birch at corvane dot org⟧ please",
        "Write to ⟦jo.birch @ corvane.com⟧ or ⟦jo.birch@corvane .com⟧.",
        "Write to ⟦jo.birch at corvane.com⟧ or ⟦jbirch at gmail.com⟧.",
        "I am ⟦jo.birch@corvane⟧ on the intranet.",
        "Write to ⟦josé.núñez+rota@correo.example⟧.",
        "Write to ⟦jo.bir\nch@corvane.example⟧ or ⟦jo@corv\nane.example⟧ or ⟦jo@corvane.\nexample⟧",
        "Please write to\n⟦jo@corvane.example⟧\nThanks",
        "E-mail:⟦jo@corvane.example⟧.Thanks",
        "It rained.\n⟦jo@corvane.example⟧",
        "Write to <⟦jo＠corvane.example⟧>...⟦al@corvane.example⟧",
    ],
    "account": [
        "The form shows my SSN as ⟦512-44-\n9083⟧ and anybody can read it.",
        "It showed ⟦512 44 9083⟧, then ⟦XXX-XX-9083⟧.",
        "The receipt showed ⟦4539148803080000⟧ for all to see.",
        "It showed ⟦4539 1488 0343 6467⟧ and ⟦3782 822463 10005⟧.",
        "It was the card ending in ⟦6467⟧, or ⟦**** 6467⟧.",
        "My IBAN is ⟦MT31 VALL 2201 3000 0000 KQRW ZXT4 17B⟧ and they published it.",
        "pay ⟦gb29 nwbk 6016 1331 9268 19⟧ today",
        "IBAN:⟦DE89370400440532013000⟧ BIC: ⟦COBADEFFXXX⟧",
        "SEND IT TO ⟦NL91 ABNA 0417 1643 00⟧ SOON",
        "IBAN ⟦ZZ12 ABCD 1234 5678 EFGH IJKL⟧ is mistyped.",
        "The serial number is ⟦7K2M 9QX4 1234 KQRW ZXTB⟧ on mine.",
        "Sort code ⟦20-45-77⟧, account ⟦73829104⟧.",
        "My NI number is ⟦QQ 12 34 56 C⟧ and hers ⟦qq123456c⟧.",
        "My NHS number is ⟦943 476 5919⟧.",
        'It had "employee_id": "⟦88213⟧" and staffNo=⟦4471⟧ in it.',
        "**Badge:** ⟦4471⟧",
        "Staff number:\n⟦E-88213⟧",
        "My payroll number is ⟦0900-1730⟧.",
        "⟦88213⟧ is my staff number.",
        "My licence is ⟦D123-4567-8901⟧ and my passport ⟦533380006⟧.",
        "Give them ⟦48213977⟧ if they ask.",
        "My policy number is ⟦HX 4471 2209 KL⟧.",
    ],
    "ticket": [
        "They closed ⟦INC0048213⟧ and ⟦OPS-4471⟧ unread.",
        "See tickets ⟦48213⟧, ⟦48214⟧ and ⟦48220⟧.",
        "It is case no. ⟦1:23-cv-04567-ABC⟧ there.",
        "Ref:⟦HR/2024/0187⟧,and nothing since.",
        "Order #⟦112-4471209-8821345⟧ came late.",
        "They opened case ⟦2025-0130⟧.",
        "The booking reference is ⟦KQRWZX⟧.",
        "It logged ⟦3f2b8c1e-9a4d-4e7b-8c21-5d6f7a8b9c0d⟧ and ⟦1Z999AA10123456784⟧.",
        "I raised ticket ⟦48213⟧ 3 times.",
    ],
    "plate": [
        "The van, reg ⟦KX19 TRV⟧, has no brakes.",
        "my number plate is ⟦kx19 trv⟧ and they know it",
        "I drive ⟦KX19TRV⟧, and he drives ⟦7ABC123⟧.",
        "The license plate was ⟦ABC-1234⟧.",
        "Its plate reads ⟦B-MW 1234⟧, the other is ⟦MH 12 AB 1234⟧.",
        "My truck (⟦HJK 482⟧) was towed.",
        "My plate is ⟦GR8MOM⟧.",
    ],
    "coordinates": [
        "I live at ⟦53°22'41.2\"N 1°28'09.7\"W⟧ by the river.",
        "I live at ⟦53° 22′ 41″ N, 1° 28′ 10″ W⟧ by the river.",
        "It is at ⟦N53°22.687 W001°28.162⟧ exactly.",
        "It is at ⟦53.3781° N, 1.4694° W⟧, or (⟦53.37811, −1.46936⟧).",
        "It is at ⟦53.37811 -1.46936⟧.",
        "The photo says ⟦lat=53.378, lon=-1.469⟧.",
        "GPS: ⟦53.378, -1.469⟧",
        "Meet at ⟦///gilded.turnip.rota⟧, ⟦9C5W9GHJ+67⟧ or ⟦SK 3512 8734⟧.",
    ],
    "password": [
        "My password is ⟦Tr0ub4dor&3⟧ for now.",
        "The password for the shared drive was ⟦Winter2024!⟧, of all things.",
        "They set my password to ⟦hunter2⟧.",
        "pw:⟦s3cret⟧ and DB_PASSWORD=⟦swordfish⟧",
        'The password is "⟦open the gate⟧" on every till.',
        "My password is ⟦sunshine⟧.",
        "My passphrase is ⟦correct horse battery staple⟧.",
        "The door code is ⟦4471#⟧ and my PIN is ⟦0 4 4 7⟧.",
        "I log in with password ⟦Maple#77⟧ daily.",
        "I use ⟦Maple#77⟧ as my password.",
        "The password they gave me was ⟦Xy7!kq⟧ and the code for the door is ⟦4471⟧.",
        "Login: ⟦jbirch / Maple#77⟧",
        "It leaked ⟦ghp_" + "a1B2" * 9 + "⟧ and api_key=⟦9f8e7d6c5b4a⟧.",
    ],
    "handle": [
        r"I post as ⟦@birch\_tree⟧ and ⟦u/birch\_tree⟧.",
        "Ask ⟦@jo⟧/⟦@al.birch⟧, or ⟦@jo@social.example⟧.",
        "username=⟦jbirch77⟧",
        "My handle is ⟦@override⟧.",
        "Send it to ⟦$birchtree⟧.",
    ],
    "ip": [
        "It came from IP:⟦198.51.100.7⟧,⟦198.51.100.8:443⟧.",
        "It came from ⟦198[.]51[.]100[.]7⟧ and ⟦198.051.100.007⟧.",
        "It came from ⟦fe80::1ff:fe23:4567:890a%eth0⟧, MAC:⟦3C-22-FB-0A-91-7E⟧.",
    ],
    "path": [
        r"It is in ⟦C:\Users\Jo Birch\notes.txt⟧ and ⟦C:\\Users\\jbirch\\notes⟧.",
        r"It is in ⟦/var/mail/jbirch⟧ and ⟦\\files01\hr\rota.xlsx⟧.",
    ],
}
STAY = [
    "They never patched CVE-2023-34362 or KB5034441 on the file server.",
    "The book is ISBN 978-0-306-40615-7, or 9780306406157, or ISBN 0 306 40615 2.",
    "See doi:10.1038/s41586-020-2649-2, arXiv:2312.17242, PMID 31452104 and NCT04368728.",
    "It crashes with error 0x80070005, error code 1603, ORA-00942 and event ID 10016.",
    "My ICD-10 code is E11.9, the diagnosis code was S72001A and they billed CPT code 99213.",
    "I bought a Ryzen 7 7800X3D, an i7-13700K, a Sony WH-1000XM5 and a Casio FX-991.",
    "The model number is MZ-V8V1T0B, with DDR4-3200, 20000mAh and 2560x1440.",
    "My platelets were 150000-450000, then 187000, and the patient's BP was 140/90.",
    "The meter read 1234567 kWh, the odometer reading was 1048213, and pi is 3.14159265.",
    "The shift is 0900-1730, or 0700–1900/1900–0700. Call 0800 - 1600. Obs at 0600 1000 1400.",
    "Add @Override to the method, then @app.route('/') and @media, and install @types/node.",
    "Use the @retry decorator. I was @home @5pm, so @everyone saw it, with icon@2x.png.",
    "Set $total and $userName, and install react@latest or lodash@4.17.21.",
    "It breaks 29 CFR 1910.134, 18 U.S.C. § 1514A, Regulation (EU) 2016/679 and ISO 27001:2022.",
    "Version 1.2.3.4 and build 10.0.19045.3803 broke it, since commit 9fceb02d0ae598e9.",
    "It ran in 2019-2021, on 14/03/2024, 2024-03-14T09:30:00Z and 20240314, 14/03/2024-15/03/2024.",
    "The population is 8336817, we lost $1234567, and 1 250 000 people or 2147483647 saw it.",
    "I got 760/780/1540, then 1350-1480, in MATH-2410 and CS101/CS102.",
    "The TV is a UN55TU7000FXZA, with Chrome 120.0.6099.109. It said code 80072EFD.",
    "It went 112 145 178 134, with 245000/uL. I work 0712-1548, or 0900-1730 5 days a week.",
    "Put @JsonCreator on the constructor, and clone git@github.com:python/cpython.git.",
    "My bus pass is 250 a month, and the lot was 12500 square feet.",
    "Nobody trusts an @aol.com address, or asks for the user's paycheckstub.",
    "Takings:\n1213\n1357\n1472\n",
    "My password is weak, your password was changed, and the password is too short.",
    "Password reset links expire. The password is 12 characters long. The key is patience.",
    "It is sold at example.com, and I work at home.",
    r"Look in C:\Windows\System32\drivers, /var/log/syslog, ~/.ssh/config and /api/v1/items.",
    "Set the DNS to 8.8.8.8, the mask to 255.255.255.0, and the colour to #1a2b3c or #333333.",
    "It was 21°C, p was 0.0312, 0.0467, and we turned 90° west.",
    "The mortgage is 185500 and the registration is 2 weeks late. The plate was full.",
    "Count one two three four five six seven, for COVID-19 and H1N1.",
    "We had 1200 3000 4500 in turn, and 312 + 555 = 867.",
]


def removed(text):
    clues = identifiers.find(text)
    return [(clue.kind, clue.span.of(text)) for clue in clues if clue.default == "remove"]


@pytest.mark.parametrize(("kind", "case"), [(k, case) for k, cases in GO.items() for case in cases])
def test_an_identifier_goes_whole(kind, case):
    found = removed(re.sub("[⟦⟧]", "", case))
    assert [text for _, text in found] == re.findall("⟦(.*?)⟧", case, re.DOTALL)
    assert kind in dict(found)


@pytest.mark.parametrize("text", STAY)
def test_harmless_text_stays(text):
    assert removed(text) == []


@pytest.mark.parametrize(
    ("before", "address", "after"),
    [
        ("My mail goes to ", "Box 72, RR 3", ", and they know it."),
        ("It went to ", "Rural Route 2 Box 19", " instead."),
        ("I live at ", "4410 Birch Dr.Apt 6", " and the heat is off."),
        ("I live at ", "14 The Paddocks", " and the heat is off."),
        ("We rent a house at ", "31 The Sidings", " and the roof leaks."),
        ("I live at ", "9 Isle of Skye Road", " and the heat is off."),
        ("I live at _", "17 Birch Hollow Lane", "_ now."),
        ("It is __", "312 555 0187", "__ now."),
        ("| Date of birth | ", "14/03/1988", " |"),
        ("**DOB:** ", "3 May 1990", "."),
        ("My code is at ", "github.com/dwhitlock/rota", " if you want it."),
    ],
)
def test_an_identifier_of_an_odd_shape_goes_whole(before, address, after):
    text = before + address + after
    assert [finding.span.of(text) for finding in find_leaks(text)] == [address]


def test_a_wrapped_address_goes_whole():
    text = "It was left at 12 Alder\nRoad, Flat\n3 again."
    assert next(addresses.find(text)).span.of(text) == "12 Alder\nRoad, Flat\n3"


GROUPED = [
    ("Call me on", "312 555 0187"),
    ("It was", "+44 7700 900123"),
    ("It was", "020 7946 0958"),
    ("Mob", "98765 43210"),
    ("SSN", "512 44 9083"),
    ("It showed", "4539 1488 0343 6467"),
    ("IBAN", "GB29 NWBK 6016 1331 9268 19"),
    ("Staff number", "EM 4471 2209"),
]
SEPARATORS = ["", " ", "  ", "\t", "\u00a0", "\u202f", ".", "/", " - ", " – ", *"-‐‑‒–—−－"]
BREAKS = ["\n", "\r\n", "\r", " \n", "\n  ", "\n> "]


@pytest.mark.parametrize("seed", range(4))
def test_no_separator_or_line_break_leaves_a_part(seed):
    draw = random.Random(seed)
    for _ in range(40):
        label, number = draw.choice(GROUPED)
        first, *groups = number.split()
        gaps = [draw.choice(SEPARATORS)] * len(groups)
        if draw.random() < 0.6:
            gaps[draw.randrange(len(gaps))] += draw.choice(BREAKS)
        before = label + draw.choice([" ", ": ", ":", "=", ",", " (", "\n", " #"])
        typed = first + "".join(gap + group for gap, group in zip(gaps, groups, strict=True))
        text = before + typed + draw.choice([".", ", please.", " tonight", ")", "\nThanks", ""])
        gone = {
            place
            for finding in find_leaks(text)
            if finding.default == "remove" and finding.kind != "hidden_mark"
            for place in range(finding.span.start, finding.span.end)
        }
        letters = {place for place, letter in enumerate(text) if letter.isalnum()}
        assert gone & letters == letters & {*range(len(before), len(before + typed))}, text


@pytest.mark.parametrize(
    "code", ["\x1b[31m", "\x1b[1;38;5;208m", "\x1b[?25l", "\x9b0m", "\x1b(B", "\x1b]0;jo@desk\x07"]
)
def test_a_terminal_code_goes_whole(code):
    assert Unmarked(f"the {code}red\x1b[0m light").text == "the red light"
