"""The secrets among the environment's values, which a test or a linter may print with nothing around to mark them.

The command line registers the environment once, and every mask in the process then hides these values.
"""

import base64
import json
import re
from collections.abc import Iterator, Mapping
from urllib.parse import quote, quote_plus, unquote

from healbot.masking.shapes import SHORTEST, shape_spans

# Names are matched in upper case, with `_` between their words.
_SECRET_NAME = re.compile(
    r"(?:TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL|(?:API|ACCESS|PRIVATE|SIGNING|ENCRYPTION|MASTER)_?KEY)S?"
    r"(?![A-Z])|(?<![A-Z])PASS$|_PWD$|MODEL_KEY$"
)
# These also name plain things, as in SORT_KEY=created, so the value has to look random too.
_DOUBTFUL_NAME = re.compile(
    r"(?<![A-Z])(?:KEYS?|AUTH|AUTHORIZATION|PAT|PSW|JWT|BEARER|COOKIE|SALT|DSN|WEBHOOK)(?![A-Z])"
)
_RANDOM = re.compile(r"(?s)(?=.*\d)(?=.*[A-Za-z]).{8}|(?=.*[a-z])(?=.*[A-Z]).{16}")
# The variable says something about a secret, such as where it is, and does not hold it.
_ABOUT_A_SECRET = re.compile(
    r"_(?:FILE|PATH|DIR|SOCK|NAME|USER|USERNAME|TYPE|HOST|DOMAIN|ENDPOINT|HEADER_NAME|PROVIDER|HELPER|STORE|METHOD"
    r"|ALGORITHM|TTL|EXPIRY|TIMEOUT|LENGTH|LIMIT|PREFIX)$|(?<!WEBHOOK)_UR[LI]$|(?:PUBLIC|CACHE|PROJECT)_KEY|^GIT_CONFIG_KEY_"
    r"|MAX_(?:[A-Z]+_)?TOKENS"
)
# Switches, and the stand-in passwords of test databases. Masked, they would blot out ordinary words.
_PLAIN_WORD = re.compile(
    r"(?i)(?:en|dis)abled|default|required|optional|undefined|password|secret|changeme|example|testing"
    r"|postgres(?:ql)?|mariadb|mongodb|rabbitmq|elastic|development|production"
)
_PATH = re.compile(r"(?:~|\.\.?)?/[\w.@ /-]*")
# One base64 secret in 64 starts with a slash.
_BASE64 = re.compile(r"(?=(?:.*[A-Z]){4})(?=.*[a-z])[A-Za-z0-9+/]{20,}=*")
# One line of a longer value counts by itself only if it is too long to be a bracket or a word.
_SHORTEST_LINE = 8
# The key and quotes of a line of JSON are no secret, and masking them could break healbot's own JSON.
_JSON_FRAME = re.compile(r'^"[^"]*"\s*:\s*"?|^"|"?,?$')

_secrets: set[str] = set()


def register_environment(environ: Mapping[str, str]) -> None:
    """From now on, mask the secrets of this environment, in place of those of any earlier one."""
    _secrets.clear()
    for name, value in environ.items():
        for secret in _secrets_of(name, value.strip()):
            if len(secret) >= SHORTEST and not _PLAIN_WORD.fullmatch(secret):
                _secrets.update(_spellings(secret))


def environment_spans(text: str) -> Iterator[tuple[int, int]]:
    for secret in _secrets:
        start = -1
        while (start := text.find(secret, start + 1)) >= 0:
            yield start, start + len(secret)


def _secrets_of(name: str, value: str) -> Iterator[str]:
    is_secret = _holds_secret(re.sub(r"[^A-Z0-9]+", "_", name.upper()), value)
    if is_secret:
        yield value
        lines = (_JSON_FRAME.sub("", line.strip()) for line in value.replace("\\n", "\n").splitlines())
        yield from (line for line in lines if len(line) >= _SHORTEST_LINE and not line.startswith("-----"))
        yield from re.findall(r"^(?:Bearer|Basic|[Tt]oken) (\S+)$", value)
    if re.search("[:=]" if is_secret else r"^[\w+:-]+://.*[@=]", value):
        # A part may be printed alone: the password in DATABASE_URL, or one field of a JSON key file.
        for start, end in shape_spans(value):
            yield from (value[start:end], unquote(value[start:end]))


def _holds_secret(name: str, value: str) -> bool:
    if _ABOUT_A_SECRET.search(name) or (_PATH.fullmatch(value) and not _BASE64.fullmatch(value)):
        return False
    return bool(_SECRET_NAME.search(name) or (_DOUBTFUL_NAME.search(name) and _RANDOM.match(value)))


def _spellings(secret: str) -> Iterator[str]:
    """The secret as it is, and as it stands in JSON, in a URL and in base64."""
    raw = secret.encode(errors="surrogateescape")
    yield from (secret, json.dumps(secret)[1:-1], quote(raw), quote(raw, safe=""), quote_plus(raw))
    yield base64.b64encode(raw).decode()
    # Inside longer base64, such as that of `user:password`, it has one of three spellings, less its edge characters.
    for shift, skipped in enumerate((0, 2, 3)):
        inner = base64.b64encode(bytes(shift) + raw)[skipped : (shift + len(raw)) * 8 // 6].decode()
        yield from (inner, inner.replace("+", "-").replace("/", "_"))
