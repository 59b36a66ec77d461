import pytest

from ownhand.privacy.leaks import links
from ownhand.privacy.leaks.finder import find_leaks

PAGE = "https://news.example.org/policy"
QUOTED = "https%3A%2F%2Fnews.example.org%2Fpolicy%3Fmc_eid%3D7f3a91c2be"


def treated(link, lead="See"):
    text = f"{lead} {link}, or not."
    clues = list(links.find(text))
    if not clues:
        assert [span.of(text) for span in links.find_all(text)] == [link]
        return link
    (clue,) = clues
    assert clue.span.of(text) == link
    return None if clue.default == "remove" else clue.general


@pytest.mark.parametrize(
    "link",
    [
        "https://eur-lex.europa.eu/legal-content/EN/TXT/?uri=CELEX:32016R0679",
        "https://papers.example.org/sol3/papers.cfm?abstract_id=4471209",
        "https://forum.example.org/showthread.php?tid=448213&page=2",
        "https://blog.example.org/?s=night+shifts",
        "https://law.example.gov/faces/billText.xhtml?bill_id=202320240SB553",
        "https://records.example.org/view.aspx?rec=20240187",
        "https://www.youtube.com/watch?v=dQw4w9WgXcQ&t=40s",
        "https://en.wikipedia.org/wiki/Duty_(law)#Civil_duty",
        "https://news.example.org/2024/03/14/ward-closes-after-report-4471209",
        "https://news.example.org/content/3f2b8c1e-9a4d-4e7b-8c21-5d6f7a8b9c0d",
        "https://www.amazon.com/dp/B08N5WRWNW",
        "https://github.com/python/cpython/issues/4471",
        "https://doi.org/10.1038/s41586-020-2649-2",
        "https://www.reddit.com/r/nursing/comments/1b2c3d4/short_again/",
        "https://www.facebook.com/help",
        "https://www.example.org/people/leadership",
        "https://www.example.org/reports/annual?reportId=AR2023X19b",
        "http://localhost:8080/admin",
    ],
)
def test_a_link_to_a_public_page_stays(link):
    assert treated(link) == link


@pytest.mark.parametrize(
    "link",
    [
        f"https://nam04.safelinks.protection.outlook.com/?url={QUOTED}&data=05%7Cjo%40corvane.example",
        f"https://www.google.com/url?sa=t&url={QUOTED}&usg=AOvVaw0k3",
        f"https://l.facebook.com/l.php?u={QUOTED}&h=AT0x9",
        f"https://www.youtube.com/redirect?event=video&q={QUOTED}",
        f"https://x7.r.awstrack.example/L0/{QUOTED}/1/0100018f",
        f"https://urldefense.com/v3/__{PAGE}?mc_eid=7f3a__;!!Kq2mZr$",
        "https://urldefense.proofpoint.com/v2/url?u=https-3A__news.example.org_policy&d=DwMF",
        "https://www.bing.com/ck/a?p=9f8e&u=a1aHR0cHM6Ly9uZXdzLmV4YW1wbGUub3JnL3BvbGljeQ",
        "https://www.google.com/amp/s/news.example.org/policy",
        "https://eu.safelinks.protection.outlook.com/?url=https%3A%2F%2Fwww.google.com%2Furl%3Fq%3D"
        + QUOTED.replace("%", "%25"),
        rf"{PAGE}?utm\_source=mail&amp;fbclid=IwAR0",
        f"{PAGE}?to=jo%40corvane.example&x=Zk81hPq0LwYb#.Yk3Qx9TMJhE",
        f"{PAGE}?utm_source=mail&\nmc_eid=7f3a\n91c2be",
        "https://news.example.org/\npolicy?ref=jbirch",
        "https://jo:secret@news.example.org/policy;jsessionid=9F8E7D",
    ],
)
def test_a_wrapped_or_tracked_link_becomes_its_clean_target(link):
    assert treated(link) == PAGE


def test_what_names_the_page_outlives_the_trackers_beside_it():
    page = "https://records.example.org/view.aspx?rec=20240187"
    assert treated(f"{page}&utm_medium=email&uid=88213") == page
    assert treated("https://stackoverflow.com/a/4471/88213") == "https://stackoverflow.com/a/4471"


@pytest.mark.parametrize(
    "link",
    [
        "https://www.amazon.com/hz/wishlist/ls/3K7QX2M9ZR4TB",
        "https://www.facebook.com/share/p/1Bx7Kq2mZr/",
        "https://www.tiktok.com/t/ZTRabc123/",
        "https://www.reddit.com/r/nursing/s/Kq2mZrAbcd",
        "https://www.facebook.com/profile.php?id=100044712098821",
        "https://drive.google.com/open?id=1BxiMVs0XRA5nFMdK",
        "https://meet.google.com/abc-defg-hij",
        "https://us02web.zoom.us/j/84471209882?pwd=Zk81",
        "https://www.strava.com/activities/4471209882",
        "https://shop.example.org/orders/4471209",
        "https://shop.example.org/unsubscribe?id=448213",
        "https://files.example.org/x/Zk81hPq0LwYb7Tc",
        "https://files.example.org/get.php?f=Zk81hPq0LwYb7Tc",
        "https://lists.example.org/manage/jo%40corvane.example",
        "https://www.google.com/maps/@53.37811,-1.46936,17z",
        "https://protect-eu.mimecast.com/s/Kq2mZr?domain=example.org",
        "https://www.google.com/url?q=https%3A%2F%2Fwww.linkedin.com%2Fin%2Fjbirch",
        "linkedin.com/in/jo-\nbirch-4471",
        "jbirch.github.io",
        "https://www.example.org/staff/jo-birch",
        "https://www.amazon.co.uk/wedding/registry/2ABCDEFGHJKLM",
        "https://wiki.corp.corvane.example/rota",
        "http://hrportal/rota",
    ],
)
def test_a_personal_link_goes(link):
    assert treated(link) is None


@pytest.mark.parametrize("link", ["jobirch.com", "https://github.com/jbirch/rota"])
def test_a_page_that_the_writer_calls_their_own_goes(link):
    assert treated(link, "My site is at") is None


def test_the_line_after_a_link_is_not_part_of_it():
    text = f"See {PAGE}/\nThanks, and {PAGE}\nhas more.\n{PAGE}"
    assert [span.of(text) for span in links.find_all(text)] == [f"{PAGE}/", PAGE, PAGE]
    assert not [finding for finding in find_leaks(text) if finding.default != "keep"]
