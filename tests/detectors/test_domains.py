import pytest

from healbot.detectors.domains import forbidden_urls
from healbot.model import Rule


def found(text, allowed=(), forbidden=()):
    rule = Rule("R", allowed_domains=allowed, forbidden_domains=forbidden)
    return [text[start:end] for start, end, _ in forbidden_urls(rule, text)]


@pytest.mark.parametrize(
    ("url", "entry", "matches"),
    [
        ("https://old.test/v1?a=1", "old.test", True),
        ("WSS://API.Old.Test:8443", "old.test", True),
        ("postgres://app:pw@old.test/db", "old.test", True),
        ("https://${env}.old.test", "old.test", True),
        ("https://bold.test", "old.test", False),
        ("https://old.test.shop.test", "old.test", False),
        ("https://old.test@shop.test", "old.test", False),
        ("https://shop.test/old.test", "old.test", False),
        ("old.test", "old.test", False),
        ("http://localhost:3000/a", "localhost:3000", True),
        ("http://localhost:30001", "localhost:3000", False),
        ("http://[::1]:80", "[::1]", True),
        ("https://old.test", "*.old.test", False),
        ("https://a.old.test", "*.old.test", True),
        ("https://old.test/", "https://Old.test/", True),
        ("https://git.test/team/x", "git.test/team", True),
        ("https://git.test/teams", "git.test/team", False),
    ],
)
def test_forbidden_domains(url, entry, matches):
    assert found(f"get('{url}');", forbidden=(entry,)) == [url] * matches


def test_every_web_url_must_be_on_an_allowed_domain():
    fine = "https://shop.test. https://api.shop.test/a file:///tmp chrome://flags `https://${host}/` 'https://' + host"
    others = "https://shop.test/?to=https://other.test/x (http://${id}.cdn.test)"
    assert found(f"{fine} {others}", allowed=("shop.test",)) == ["https://other.test/x", "http://${id}.cdn.test"]


def test_the_more_specific_entry_decides():
    text = "https://a.shop.test https://b.shop.test"
    assert found(text, allowed=("shop.test",), forbidden=("a.shop.test",)) == ["https://a.shop.test"]
    assert found(text, allowed=("a.shop.test",), forbidden=("shop.test",)) == ["https://b.shop.test"]
