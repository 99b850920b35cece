"""URLs in a text that a rule's `allowed_domains` or `forbidden_domains` rule out."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from healbot.model import Rule

_PLACEHOLDER = r"[$#]?\{\{?[^{}\s]{0,100}\}\}?|\$\w+|%s"
_SCHEME = r"\b[a-z][a-z0-9+]{0,30}://"
_URL = rf"""(?ix)(?P<scheme>{_SCHEME})
    (?:[^\s/?\#@'"`<>\\]{{0,256}}@)?
    (?P<host>\[[0-9a-f:.]+\]|(?:{_PLACEHOLDER}|[\w.-])++)
    (?::(?P<port>\d+))?
    (?P<path>[/?\#](?:(?!{_SCHEME})[^\s'"`<>()\[\]{{}}\\,;$])*+)?"""
_ENTRY = r"(?s)(?:\w+://)?(?P<below>\*?\.)?(?P<host>.*?)\.?(?::(?P<port>\d+))?(?P<path>/.*)?"
# In `chrome://extensions` or `myapp://home`, what follows the slashes is not a domain to allow.
_WEB_PORTS = {"http://": "80", "https://": "443", "ws://": "80", "wss://": "443", "ftp://": "21"}


class _Address(NamedTuple):
    host: str  # with * for each part that the code fills in
    port: str
    path: str


def forbidden_urls(rule: Rule, text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and message of each URL that breaks the rule. The most specific entry decides."""
    for url in re.finditer(_URL, text):
        scheme = url["scheme"].lower()
        host = re.sub(_PLACEHOLDER, "*", url["host"]).lower().rstrip(".")
        path = re.split("[?#]", url["path"] or "")[0].lower()
        address = _Address(host, url["port"] or _WEB_PORTS.get(scheme, ""), path)
        allowed, forbidden = _closeness(rule.allowed_domains, address), _closeness(rule.forbidden_domains, address)
        if forbidden and forbidden >= allowed:
            yield *url.span(), rule.title or "URL on a forbidden domain"
        elif rule.allowed_domains and not allowed and scheme in _WEB_PORTS and _is_known(host):
            yield *url.span(), rule.title or "URL outside the allowed domains"


def _is_known(host: str) -> bool:
    """`https://api.${domain}` may be on any domain, while `https://${tenant}.shop.test` is on shop.test."""
    return bool(host) and not any("*" in label for label in host.rsplit(".", 2)[-2:])


def _closeness(entries: Sequence[str], address: _Address) -> int:
    """The length of the longest entry that covers the address, or 0."""
    return max((len("".join(_entry(entry)[0])) for entry in entries if _covers(entry, address)), default=0)


def _covers(entry: str, address: _Address) -> bool:
    listed, only_below = _entry(entry)
    return (
        (address.host.endswith(f".{listed.host}") or (address.host == listed.host and not only_below))
        and listed.port in ("", address.port)
        and f"{address.path}/".startswith(f"{listed.path}/")
    )


@lru_cache(maxsize=4096)
def _entry(text: str) -> tuple[_Address, bool]:
    parts = re.fullmatch(_ENTRY, text.strip().lower())
    assert parts  # every part is optional
    return _Address(parts["host"], parts["port"] or "", (parts["path"] or "").rstrip("/*")), parts["below"] == "*."
