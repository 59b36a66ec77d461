"""Telling details, and the plain phrases that stand in for them. Every input is invented."""

import pytest
from reports import WORKPLACE_REPORT

from ownhand.privacy.leaks.finder import find_leaks
from ownhand.privacy.post import Post
from ownhand.text.language import is_english, require_english

ACCOUNT = "My boss is on here. "


def checked(text, **options):
    return Post(text, tuple(find_leaks(text, **options)))


def test_a_report_reads_naturally_keeps_its_case_and_names_nobody():
    text = checked(WORKPLACE_REPORT).text
    telling = """RN|4 West|Brendan|Fresno|eleven years|only night|Tagalog|March|Denise|Kowalczyk|
    2:40|sunshine|4 am|Alvarez|412|82|hip|Priya|new grad|green|locker|February|Okafor|sepsis|knee|
    daughter|Davis|marisol|0142"""
    assert [word for word in map(str.strip, telling.split("|")) if word in text] == []
    for fact in (
        "I’ve been a nurse at a hospital for many years and I’m one of the few with my skills, so",
        "my child starts at a university before long",
        "One day we had 31 patients and three nurses. The legal ratio here in Cali is 1:5.",
        "I called our manager during the night and she told me to make it work.",
        "an elderly patient, who had an operation two days earlier, fell",
        "Nobody found him for 40 minutes.",
        "A colleague had eleven patients that night",
        "19 of the last 24 shifts",
        "Our manager then asked me to change the assignment sheet in Epic",
        "at the hospital maybe also",
        "CDPH",
    ):
        assert fact in text
    assert text.count("[") == text.count("[removed]") == 2


def test_details_are_ranked_by_how_few_people_they_fit():
    kinds = [detail.findings[0].kind for detail in checked(WORKPLACE_REPORT).details()]
    assert kinds[:3] == ["email", "phone", "combination"]
    assert kinds.index("person") < kinds.index("employer") < kinds.index("family")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Brightmoor Care has no night staff. Bogdan knows and does nothing.",
            "A care provider has no night staff. Someone knows and does nothing.",
        ),
        (
            "Our Swindon depot dumps oil. Mick saw it.",
            "Our local depot dumps oil. Someone saw it.",
        ),
    ],
)
def test_a_tip_needs_no_word_about_its_writer_to_lose_its_names(text, expected):
    assert checked(text).text == expected


def test_a_second_pass_finds_nothing_more_to_change():
    once = checked(WORKPLACE_REPORT).text
    assert checked(once).text == once


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("combination", "I am the only radiographer on nights.", "I am a healthcare worker."),
        (
            "combination",
            "As the only female welder in the yard I get no help.",
            "As a female tradesperson I get no help.",
        ),
        ("combination", "I'm one of two pharmacists who sign it.", "I'm one of the pharmacists."),
        ("combination", "Only four of us saw it.", "Only a few of us saw it."),
        ("role", "I work as a senior payroll analyst.", "I work as an office worker."),
        ("role", "I'm head of compliance and I said no.", "I'm a manager and I said no."),
        ("role", "I teach 7th grade at a school.", "I teach at a school."),
        ("role", "They took me off the audit committee.", "They took me off a committee."),
        ("tenure", "I have worked here for six years.", "I have worked here for several years."),
        ("tenure", "I've lived here for almost 9 years.", "I've lived here for many years."),
        ("tenure", "I have worked there since 2011.", "I have worked there for some time."),
        ("age", "I'm 34 and tired.", "I'm in my 30s and tired."),
        ("age", "My partner (29F) agrees.", "My partner agrees."),
        ("age", "I saw an 84-year-old woman fall.", "I saw an elderly woman fall."),
        ("family", "My 7-year-old autistic son was there.", "My child was there."),
        ("family", "I have three kids.", "I have children."),
        ("health", "They know about my epilepsy.", "They know about my health condition."),
        ("health", "She has stage 3 breast cancer.", "She has a serious illness."),
        ("health", "I take 50mg sertraline.", "I take medication."),
        ("health", "I broke my left wrist there.", "I got injured there."),
        ("health", "I am seven months pregnant.", "I am pregnant."),
        ("language", "I speak Amharic with them.", "I speak another language with them."),
        ("date", "On 14 March 2024 I was sent home.", "One day I was sent home."),
        (
            "date",
            "I left on June 3 and he left on June 9.",
            "I left one day and he left some time later.",
        ),
        ("time", "I rang at 6:15 pm and nobody came.", "I rang in the evening and nobody came."),
        ("place", "I found him in room 12.", "I found him in one of the rooms."),
        ("object", "He scratched my blue Honda Civic.", "He scratched my vehicle."),
        ("situation", "I raised it at the Christmas party.", "I raised it at a party."),
        (
            "remark",
            'She said, "Look, you can leave if you want."',
            "She said that I can leave if I want.",
        ),
        (
            "remark",
            'He told me "don\'t write that down" and left.',
            "He told me not to write that down and left.",
        ),
        (
            "person",
            "My landlord, Gus Papadakis, knew. Gus lied.",
            "My landlord knew. My landlord lied.",
        ),
        (
            "person",
            "I told Dr. Okafor, and Dr. Okafor told Dr. Lindqvist.",
            "I told a doctor, and the doctor told another doctor.",
        ),
        (
            "person",
            "It was signed by MARISOL VANTERPOOL last week.",
            "It was signed by someone last week.",
        ),
        ("employer", "I work at Brenmoor Freight in Leeds.", "I work at a company."),
        ("employer", "I work at the Brenmoor warehouse.", "I work at the warehouse."),
        ("employer", "I rent at Maple Court Apartments.", "I rent at an apartment complex."),
        ("employer", "I sing at St Mary's with the choir.", "I sing at a church with the choir."),
        ("language", "Spanish is my first language.", "English is not my first language."),
        ("time", "I visit every Tuesday at 2pm.", "I visit regularly."),
        ("combination", "I'm the only tenant with a voucher.", "I'm in an unusual position."),
        ("employer", "I volunteer at Hope Harbor Food Bank.", "I volunteer at a food bank."),
        ("employer", "I work at Dollar General.", "I work at an organization."),
        ("person", "I met the owner's wife, Darlene, once.", "I met the owner's wife once."),
        ("person", "My sponsor Walt knows.", "My sponsor knows."),
        ("family", "I'm a single dad of three.", "I'm a parent."),
        ("health", "I take citalopram now.", "I take medication now."),
        ("role", "I was the head brewer there.", "I was a brewer there."),
        ("employer", "I work at Crane, Abbott & Lowe.", "I work at a company."),
        ("place", "I moved to Carlisle to get away.", "I moved to another town to get away."),
        ("place", "The parcel is in Leipzig.", "The parcel is in a city."),
        ("place", "I'm a driver, based in Amarillo.", "I'm a driver."),
        ("place", "I have cousins in Cebu.", "I have cousins."),
        ("place", "They borrow staff from Athlone.", "They borrow staff from another city."),
        ("situation", "We moved here from Jordan.", "We moved here from abroad."),
        ("situation", "I trained in Peru and came here.", "I trained abroad and came here."),
        ("employer", "I clean at the Harborview Hotel.", "I clean at a hotel."),
        ("employer", "I'm a mechanic with Apex Lift.", "I'm a mechanic."),
        ("employer", "I manage a Dollar General.", "I manage a business."),
        ("employer", "A venue, Magnolia Oaks, wants cash.", "A venue wants cash."),
        ("employer", "Then i work at silver pines.", "Then i work at an organization."),
        ("name", "We write the reviews for Zorbly.", "We write the reviews for a company."),
        ("person", "My crewmate Isla has left.", "My crewmate has left."),
        ("person", "One of them, Jan, fell.", "One of them fell."),
        ("person", "It was Nkechi's idea.", "It was someone's idea."),
        ("person", "Sipho is on nights.", "Someone is on nights."),
        ("name", "We lost the Quorvane contract.", "We lost the contract."),
        (
            "date",
            "I came back and my lease ends in May.",
            "I came back and my lease ends before long.",
        ),
        ("person", "Hi Farah, here it is.", "Hi, here it is."),
        ("person", "A lad called Jordan died.", "A lad died."),
        ("person", "I wrote to Judge Hollis.", "I wrote to the judge."),
        ("age", "I'm 16 and they know it.", "I'm under 18 and they know it."),
        ("age", "I saw a boy, who is five, walk out.", "I saw a boy walk out."),
        ("role", "I'm a security guard there.", "I'm a security worker there."),
        ("role", "I'm a deckhand and I saw it.", "I'm a crew member and I saw it."),
        ("tenure", "I'm a nurse in my third year.", "I'm a nurse."),
        ("date", "I fell on May 2 at 6:45 am.", "I fell one morning."),
        ("date", "I was alone on the night of 3 August.", "I was alone one night."),
        ("date", "I kept the March 3 email.", "I kept the email."),
        ("date", "I chose plan A on Jan 12.", "I chose plan A one day."),
        ("date", "My lease ends in August.", "My lease ends before long."),
        ("health", "I have arthritis in both hands.", "I have a health condition."),
        ("combination", "I'm the only Hmong guy on the crew.", "I'm in the minority."),
        ("combination", "I am the only Black teacher here.", "I am a Black teacher."),
        ("remark", 'She said, "That job is gone."', "She said that job is gone."),
        ("role", "I'm a farrier, and tired.", "I'm a skilled worker, and tired."),
        ("role", "I'm tired, broke and a trombonist.", "I'm tired, broke and a musician."),
        ("role", "I load bags for an agency.", "I work for an agency."),
        ("role", "I have a degree in metallurgy.", "I have a degree."),
        ("health", "My scan shows early silicosis.", "My scan shows a health condition."),
        ("health", "I had my spleen removed.", "I had an operation."),
        ("health", "It was my second concussion.", "It was my injury."),
        ("age", "I began at forty-four, too late.", "I began in my 40s, too late."),
        ("age", "Dad is eighty-four and frail.", "Dad is elderly and frail."),
        ("date", "I have not been out since Holi.", "I have not been out for some time."),
        ("date", "My scan came back in August.", "My scan came back a while ago."),
        ("date", "I am getting married on 2 August.", "I am getting married on a certain day."),
        (
            "combination",
            "As the only Chilean in the group, I worry.",
            "As someone in the minority, I worry.",
        ),
        ("situation", "I sing in the cathedral choir.", "I sing in a choir."),
        ("situation", "I failed my Dutch exam.", "I failed my exam."),
        ("situation", "I run the bait shop.", "I run a business."),
        ("object", "I sold our two mules.", "I sold our animals."),
        ("object", "He moved my cello.", "He moved my instrument."),
        (
            "remark",
            'She said "buy thicker skin" and left.',
            "She said something I won't quote and left.",
        ),
        ("remark", 'He said "I will ring you later".', "He said that he will ring me later."),
        ("remark", 'He said "I look after my own".', "He said something I won't quote."),
        ("remark", 'He told a man "you can go".', "He told a man something I won't quote."),
        ("person", "Narelle, the director, lied.", "The director lied."),
        ("person", "I heard it from Piers, our countertenor.", "I heard it from our countertenor."),
        ("person", "Our little bloke Archie is ill.", "Our little bloke is ill."),
        ("person", "My crew chief Ybarra knew.", "My crew chief knew."),
        ("person", "I asked Big Mike to sign.", "I asked someone to sign."),
        ("person", "According to Siobhan, it is normal.", "According to someone, it is normal."),
        ("person", "Then there's Ngozi, who lied.", "Then there's someone, who lied."),
        ("person", "The Hendersons heard it.", "Some people heard it."),
        ("place", "Everyone in Wagga knows.", "Everyone in a certain area knows."),
        (
            "place",
            "I was sick on the way back from Erie.",
            "I was sick on the way back from another town.",
        ),
        ("employer", "I work for Brightwater, a care agency.", "I work for a care agency."),
        ("employer", "I work at Ellerby and Stroud Housing Trust.", "I work at an organization."),
        ("name", "The Tarrow site was closed.", "The site was closed."),
        ("person", "I told Ana and Sipho.", "I told someone and another person."),
        ("date", "We have had mice since last October.", "We have had mice for some time."),
        ("date", "I have had no reply since last Monday.", "I have had no reply for some time."),
        ("date", "I have not slept ever since June last year.", "I have not slept for some time."),
        ("date", "I fell in June last year.", "I fell a while ago."),
        ("time", "I have helped on Friday evenings too.", "I have helped regularly too."),
        (
            "time",
            "They booked me in for Monday at 3:30.",
            "They booked me in for Monday at a certain time.",
        ),
        ("time", "I rang at 3:30 and left.", "I rang at one point and left."),
        ("age", "My husband is 28 and fit.", "My partner is 20-something and fit."),
        ("age", "My young nephew is six.", "My young nephew is under 10."),
        ("health", "I broke out in eczema.", "I broke out in a rash."),
        ("role", "I was an air traffic controller.", "I was a transport worker."),
        ("role", "I am a funeral director.", "I am a skilled worker."),
        ("language", "I speak Russian and Buryat.", "I speak two other languages."),
        (
            "language",
            "I speak Polish and Dave, my landlord, minds.",
            "I speak another language and my landlord minds.",
        ),
        ("person", "Sgt Pellow warned me.", "A sergeant warned me."),
        ("person", "Matthias was a baker.", "Someone I won't name was a baker."),
        (
            "person",
            "My landlord Gus says I owe. Owe what Gus?",
            "My landlord says I owe. Owe what?",
        ),
        ("employer", "I'm a cook at Hattie and Finch in Leeds.", "I'm a cook at a restaurant."),
        (
            "employer",
            "I work at Brenmoor and Dave knows.",
            "I work at an organization and someone knows.",
        ),
        ("employer", "I clean at Hôtel des Deux Ponts.", "I clean at a hotel."),
        ("employer", "I live at Osprey Landing Villas.", "I live at a certain address."),
        ("name", "I came through the agency Veltrak Manpool.", "I came through the agency."),
        ("name", "I was delivering for Quibbo Dash.", "I was delivering for a company."),
        ("person", "I gave Rand 500 rand.", "I gave someone 500 rand."),
    ],
)
def test_a_telling_detail_gives_way_to_plain_words(kind, text, expected):
    post = checked(ACCOUNT + text)
    assert post.text == ACCOUNT + expected
    assert kind in {finding.kind for finding in post.findings}


@pytest.mark.parametrize(
    "text",
    [
        "I know someone who got into Stanford and Duke.",
        "I agree with Jason that Steve Jobs was right about Ruby.",
        "Thanks Priya, that fixed it for me.",
        "I think the deadline is on January 15.",
        "I'm a nurse in California and the ratio is 1:5.",
        "I was billed $2,340 for 19 days without heat.",
        "My daughter likes the park.",
        "I moved out when I was 18.",
        'My boss says the handbook says "reasonable notice is given".',
        "My boss moved us to the 9am-5pm shift.",
        "My boss says I have 47 children on my caseload.",
        "My boss says he broke my jaw.",
        "My boss drives a 20-year-old truck.",
        "My boss met my brother and sister.",
        "i work at big companies and my boss is fine",
        "I read it on the Jason Cohen blog.",
        "My boss knows that Keppra makes me dizzy.",
        "My boss has us clock in on Kronos and chart in Meditech.",
        "My boss was right. Worst dentist ever.",
        "In 2012, Xerox bought it, and Crowe Horwath followed.",
        "Cancer research is underfunded, and I think that matters.",
        "My boss put me on a PIP.",
        "My boss says that two million rand was paid to me.",
        "My boss says that 40,000 Naira was taken from me.",
        "My boss pays me in rand and keeps 900 Kenyan shillings.",
        "My boss had us in on Sunday nights.",
        "My boss knows I keep the receipts at the office.",
        "My boss knows I sat in the emergency department.",
        "My boss knows I stopped counting at twenty.",
        "My boss knows I was told and a plumber came.",
        "My boss knows what my company does.",
        "My boss saw me in the parking lot.",
        "My boss knows I'm the maid of honor.",
        "My boss says I am the only earning member.",
        "My boss knows that I applied to Yale, Duke, Rice, Davis and Emory.",
        "My boss says nobody should go to Community College.",
        "My boss cites Gruber & Saez (2002).",
        "My boss sent me a list:\nTufts\nWellesley\nBrown\nColumbia",
    ],
)
def test_what_is_public_common_or_the_point_stays(text):
    assert checked(text).text == text


@pytest.mark.parametrize(
    ("before", "name", "after"),
    [
        ("I said no.\n\nThanks in advance,\n", "Amir Haddad", ""),
        ("I said no.\n\n", "Amir Haddad", "\n"),
        ("I said no.\n\nRegards,\n", "张伟", ""),
        ("I said no.\n\nSincerely,\n", "Ольга Петрова", ""),
        ("I said no.\r\rThanks,\r", "Ana Lopez", "\r"),
        ("I said no.\r\n\r\nBest,\r\n", "Jan van der Berg", "\r\nNight shift"),
        ("I said no.\n\nRegards,\n", "José María García-López", ""),
        ("I said no.\n\ncheers\n", "kofi", ""),
        ("I said no. Regards, ", "Niamh O'Rourke", ""),
        ("I said no.\n\n— ", "Tomasz W.", ""),
        ("I said no.\n\nYours,\n", "Dr. Ada Nwosu", "\n\nPS do not ring me."),
        ("I, ", "Margaret Ellison", ", declare that this is true."),
    ],
)
def test_the_writers_own_name_goes_from_any_sign_off(before, name, after):
    text = before + name + after
    assert checked(text).text == f"{before}[removed]{after}"
    assert is_english(text)
    require_english(text)


@pytest.mark.parametrize("last", ["Thanks,\nEveryone", "Good Luck", "Any ideas", "Best\nwishes"])
def test_a_last_line_of_plain_words_is_no_name(last):
    assert checked(f"It broke again.\n\n{last}").findings == ()


def test_the_writers_name_goes_wherever_else_it_stands():
    text = "They call me Haddad at work.\n\nRegards,\nAmir Haddad"
    assert "Haddad" not in checked(text).text


@pytest.mark.parametrize(
    "text",
    [
        "Он сказал, что всё хорошо, ok",
        "Der Vermieter hat die Heizung nicht repariert.",
        "我们的经理不让我们休息",
    ],
)
def test_another_language_is_still_not_english(text):
    assert not is_english(text)


def test_a_locked_detail_stays():
    assert checked("I work at Brenmoor Freight.", locked=["Brenmoor Freight"]).text.endswith(
        "Freight."
    )
