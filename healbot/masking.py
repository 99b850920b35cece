"""Keeps secrets out of everything that healbot prints, posts or stores."""

import dataclasses
import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from healbot.model import Rule, Violation

MASK = "***"
# A shorter literal is masked where it is assigned, but not hunted through other text, where it would be a word.
_SHORTEST = 6
_QUOTES = "\"'`"
# How much of a line is searched for secrets on each side of a match. A minified file is one line with many matches.
_CONTEXT = 400

_STRING = r"""(?P<quote>\"\"\"|'''|\\?["'`])(?P<secret>(?:(?!(?P=quote))(?:\\.|[^\\\n]))*+)(?P=quote)?"""
_NAME_END = r"""[\w$-]{0,64}+\\?["']?\]?\??\s{0,40}+"""
_TYPE = r"(?::\s?[\w&<>\[\].|' ]{1,40}?|string)?\s{0,40}+"
_CONVERTS = (
    r"(?:String::from|Buffer\.from|new\ TextEncoder\(\)\.encode|new\ String|\[\]byte|bytes|atob|SecretStr"
    r"|(?:base64\.)?b64decode|Secret(?:String)?::(?:new|from))"
)
_PREFIX = rf"\s{{0,80}}+(?:{_CONVERTS}\(\s*+|[{{(]\s*+)?[rbuf]{{0,2}}\#?"
# In `"token: " + token`, the quote after the name closes a string.
_VALUE = rf"""(?!["'`](?:\s*+[,);]|\s++[+%])){_STRING}"""
_SECRET_NAME = "password|passwd|secret|token"
# Where the form alone says little, the name must end in one of these: `passwordLabel` and `sortKey` do not.
_SURE_NAME = rf"(?i:{_SECRET_NAME}|passphrase|(?:api|access|private|secret|signing|encryption|master)[_-]?key)"
_SURE_ASSIGNED = rf"""{_SURE_NAME}["']?[ ]{{0,40}}+{_TYPE}(?::=|[:=])[ ]{{0,40}}+"""
_SURE_STRING = rf"""["'][\w.-]{{0,64}}?{_SURE_NAME}["']"""
_NEXT_LINE = r"[ \t]{0,80}+\r?\n[+-]?[ \t]{0,80}+"  # in a diff too
_SHAPES = (
    rf"(?i:{_SECRET_NAME}|key){_NAME_END}{_TYPE}(?::=|=>|[:=]){_PREFIX}{_VALUE}",
    # Comparisons and fall-backs. `event.key === 'Enter'` is too common to count.
    rf"(?i:{_SECRET_NAME}|api_?key){_NAME_END}(?:[=!]==?|\|\||\?\?){_PREFIX}{_VALUE}",
    r"\b[A-Z_]{0,40}(?:PASSWORD|SECRET|TOKEN|_KEY)[A-Z_0-9]{0,40}=(?P<secret>[\w+/.@!%-]{6,}+=*+)(?![(\[])",
    r"://[^\s:/@]{1,100}+:(?P<secret>[^\s@/$]{1,200}+)@",
    r"""(?<![A-Za-z0-9])(?P<secret>
        gh[pousr]_[\w.-]{20,}+ | github_pat_\w{20,}+ | glpat-[\w-]{20,}+ | npm_[A-Za-z0-9]{30,}+ | pypi-[\w-]{50,}+
      | [sr]k_(?:live|test)_\w{8,}+ | whsec_\w{16,}+ | sk-[\w-]{20,}+ | xox[abeprs]-[\w-]{10,}+ | hf_[A-Za-z]{30,}+
      | (?:AKIA|ASIA)[A-Z0-9]{16} | AIza[\w-]{35} | SG\.[\w-]{16,}+\.[\w-]{16,}+
      | (?<![-_])eyJ[\w-]{8,}+\.eyJ[\w-]{8,}+\.[\w-]++
    )""",
    r"-----BEGIN[A-Z ]{1,20}PRIVATE\sKEY-----(?P<secret>(?:(?!-----END)[\w\s+/=\\:,-])++)",
)
# The shapes from here on are slower, and are tried only on a text that has one of these.
_CUES = (
    r"passw|passphrase|secret|token|(?:api|access|private|signing|encryption|master|\.)[_-]?key|authorization|bearer"
)
_CUED_SHAPES = (
    # The default for a variable of the environment.
    rf"{_SURE_ASSIGNED}[\w.]{{0,40}}?(?i:env)[\w.]{{0,64}}+(?:[\[(][^\n()\[\]]{{0,80}}+[\])])?"
    rf"\s{{0,40}}+(?:\|\||\?\?|or\b){_PREFIX}{_VALUE}",
    rf"""{_SURE_ASSIGNED}[\w.]{{0,40}}?(?i:env|config)[\w.]{{0,20}}+\(\s{{0,40}}+["'][\w.-]{{1,80}}+["'],"""
    rf"\s{{0,40}}+(?:default=)?{_VALUE}",
    # A setter, or a name and its value as two arguments or two properties.
    rf"""(?:\b(?:set|with)\w{{0,30}}?|\.){_SURE_NAME}\({_PREFIX}(?=["'][^\n"']{{1,200}}+["']\s{{0,40}}+\)){_VALUE}""",
    rf"\b(?i:[gs]et(?:env|Property|Item|Header|default|OrDefault)?|put|env|define|header)\(\s{{0,40}}+{_SURE_STRING},"
    rf"\s{{0,40}}+(?:default=)?{_VALUE}",
    rf"""\b(?i:name|key)["']?[:=][ ]?["']?[\w.-]{{0,64}}?{_SURE_NAME}["']?,?(?:{_NEXT_LINE}|[ ])["']?(?i:value)["']?"""
    rf"[:=][ ]?{_VALUE}",
    r"""(?i:authorization)["'\]]{0,2}[ ]?[:=,][ ]?["'`]?(?:Bearer|Basic|[Tt]oken)[ ]"""
    r"(?P<secret>[\w.~+/-]{6,}+=*+)",
    r"\bBearer[ ](?=[A-Za-z_.~+/-]{0,200}+\d)(?P<secret>[\w.~+/-]{12,}+=*+)",
)
# A value without quotes that has the rest of its line, as in YAML.
_BARE = r"""[ \t]{1,40}+(?P<secret>[^\s"'`$*&!|>{\[(<%\#][^\s]{0,400}+)(?=[ \t]++\#|[ \t]*+\r?$)"""
_BARE_SHAPES = (
    rf"""(?m)^[+-]?[ \t]{{0,80}}+(?:-[ ])?["']?[\w.-]{{0,64}}?{_SURE_NAME}["']?:{_BARE}""",
    rf"""(?m)\bname:[ ]["']?[\w.-]{{0,64}}?{_SURE_NAME}["']?{_NEXT_LINE}value:{_BARE}""",
)
_SETTING = r"(?i)true|false|null|none|yes|no|~|read|write|inherit|required|optional|string|\d{1,5}"
# Outside YAML the same line may be a type or a property. Names have digits only in a few well-known words.
_CODE = (
    r"(?:(?i:u?int|float|base|sha|md|aes|utf|oauth|auth|bytes|ed|x|[iusv])\d++|[A-Za-z_.?!|&<>\[\]])++|.*[,;(){}].*"
    r"|[A-Za-z_]\w*+\.[\w.]++"
)
_YAML_FILE = r"\.ya?ml"
_BLOCK = (
    rf"""(?m)^(?P<indent>[+-]?[ ]{{0,80}}+(?:-[ ])?)["']?[\w.-]{{0,64}}?(?:{_SURE_NAME}|\.key)["']?:"""
    r"[ ]++[|>][\d+-]{0,2}[ ]*+\r?\n"
)
# A string over several lines with one word on each, which a query or a message is not.
_TALL_STRING = (
    rf"""{_SURE_ASSIGNED}[rb]?(?:`|"{{3}}|'{{3}})"""
    rf"""(?P<body>(?:[^\s"'`]*+{_NEXT_LINE})++[^\s"'`]*+)(?:["'`]|\Z|(?<=@@))"""
)
_LIST = (
    rf"""(?P<name>{_SURE_NAME})[sS]?["']?[ ]{{0,40}}+{_TYPE}(?::=|[:=])[ ]{{0,40}}+"""
    r"""(?:\[\]string\{|(?:vec!|&)?\[|(?:List\.of|Set\.of|Arrays\.asList)?\(|new[ ]Set\(\[)"""
    r"""(?P<body>(?:[\s+-]*+(?:"[^"\n]*+"|'[^'\n]*+')\s*+(?:,|(?=[\])}])))++)"""
)
_SPEAKS_OF_SECRETS = (
    r"(?i)secret|credential|password|(?:api|private|access|live|test)[ _-]?key|\btokens?\b.*hard-?coded"
)


@functools.cache
def _compiled(shapes: tuple[str, ...]) -> list[re.Pattern[str]]:
    return [re.compile(shape, re.VERBOSE) for shape in shapes]


def _spans(text: str, path: str = "") -> Iterator[tuple[int, int]]:
    is_cued = re.search(_CUES, text.lower())
    for shape in _compiled(_SHAPES + _CUED_SHAPES if is_cued else _SHAPES):
        yield from (match.span("secret") for match in shape.finditer(text) if match["secret"])
    if is_cued:
        yield from (*_bare_spans(text, path), *_block_spans(text), *_item_spans(text))


def _bare_spans(text: str, path: str) -> Iterator[tuple[int, int]]:
    is_yaml = re.search(rf"{_YAML_FILE}$", path) or re.search(rf"(?m)^\+\+\+ .*{_YAML_FILE}\s", text)
    for match in (match for shape in _BARE_SHAPES for match in re.finditer(shape, text)):
        value = match["secret"]
        if not re.fullmatch(_SETTING, value) and (is_yaml or not re.fullmatch(_CODE, value)):
            yield match.span("secret")


def _block_spans(text: str) -> Iterator[tuple[int, int]]:
    """Each line of a YAML block by itself, so that a diff keeps its lines and their signs."""
    opening, lines, position = re.compile(_BLOCK), re.compile(r"([+-]?[ ]*+)([^\r\n]*+)\r?\n?"), 0
    while block := opening.search(text, position):
        position = block.end()
        for line in lines.finditer(text, position):
            if line[2] and len(line[1]) <= len(block["indent"]):
                break
            position = line.end()
            if line[2]:
                yield line.span(2)


def _item_spans(text: str) -> Iterator[tuple[int, int]]:
    for match in re.finditer(_TALL_STRING, text):
        words = re.compile(r"(?m)(?:^[+-])?+([^\s@]\S*+)").finditer(text, *match.span("body"))
        yield from (word.span(1) for word in words if "${" not in word[1])
    for match in re.finditer(_LIST, text):
        for item in re.compile(r"""(["'])(.*?)\1""").finditer(text, *match.span("body")):
            is_word = match["name"].lower() == "token" and not re.search(r"\d|-.*-", item[2])  # a lexer's tokens
            if len(item[2]) >= _SHORTEST and not is_word:
                yield item.span(2)


def _near_match(violation: Violation) -> str:
    line, match = violation.source_line, violation.match
    if match is None or len(line) <= 2 * _CONTEXT:
        return line
    # The line is trimmed, so the match lies before its column by as much as the line was indented.
    column = (violation.column or 1) - 1
    start = line.rfind(match.strip()[:_CONTEXT].partition("\n")[0].rstrip(), 0, column + len(match))
    start = column if start < 0 else start
    return line[max(start - _CONTEXT, 0) : start + len(match) + _CONTEXT]


def secrets_in(text: str, path: str = "") -> set[str]:
    """The literals that look like secrets by their name or prefix. One that spans lines counts line by line."""
    return {line.strip() for start, end in _spans(text, path) for line in text[start:end].splitlines()} - {"", MASK}


def rule_secrets(rule: Rule, violation: Violation) -> set[str]:
    """The secrets that a violation is or holds."""
    match, line = (violation.match or "").strip(), _near_match(violation)
    found = secrets_in(line, violation.file or "") | secrets_in(match)
    if not match or not re.search(_SPEAKS_OF_SECRETS, f"{rule.title} {violation.message}"):
        return found
    text = line if match in line else match
    start = text.index(match)
    literals = {s["secret"] for s in re.finditer(_STRING, text) if s.start() < start + len(match) and start <= s.end()}
    # Without quotes the secret is the value after `name:` or `name=`, or else the whole match if that is no code.
    bare = re.fullmatch(r"(?:[\w.-]++\s*+[:=]\s*+)?([^\s(){}]++)", match)
    return (found | literals | ({bare[1]} if bare and not literals else set())) - {""}


def mask(text: str, *known: Iterable[str]) -> str:
    """Hide whatever looks like a secret, and these known ones. A set that is passed by itself is indexed once."""
    return _hide(text, _all_spans(text, known))


def mask_violation(violation: Violation, rule: Rule, secrets: Iterable[str] = ()) -> Violation:
    """The violation without its secrets, and with a very long line cut down to the part around the match."""
    if violation.match is None:
        return violation
    known = rule_secrets(rule, violation), frozenset(secrets)
    match, line = violation.match, _near_match(violation)
    spans, line_spans = _all_spans(match, known), _all_spans(line, known)
    # The match may hold only a part of a secret, which the line shows whole.
    if (offset := line.find(match.strip())) >= 0:
        offset -= len(match) - len(match.lstrip())
        spans += [(max(start - offset, 0), min(end - offset, len(match))) for start, end in line_spans]
    return dataclasses.replace(violation, match=_hide(match, spans), source_line=_hide(line, line_spans))


@functools.lru_cache(maxsize=64)
def _lengths_by_start(secrets: frozenset[str]) -> dict[str, set[int]]:
    """An index, since one regex of them all would take time for every secret at every character."""
    lengths = defaultdict(set)
    for secret in secrets:
        lengths[secret[:_SHORTEST]].add(len(secret))
    return dict(lengths)


def _known_spans(text: str, secrets: frozenset[str]) -> Iterator[tuple[int, int]]:
    lengths = _lengths_by_start(secrets)
    for start, character in enumerate(text):
        for length in lengths.get(text[start : start + _SHORTEST], ()):
            if length >= _SHORTEST and text[start : start + length] in secrets:
                yield start, min(start + length, len(text))
        if character in _QUOTES:
            ends = range(start + 2, min(start + 1 + _SHORTEST, len(text)))
            yield from ((start + 1, end) for end in ends if text[end] in _QUOTES and text[start + 1 : end] in secrets)


def _all_spans(text: str, known: Iterable[Iterable[str]]) -> list[tuple[int, int]]:
    sets = filter(None, map(frozenset, known))
    return [*_spans(text), *(span for secrets in sets for span in _known_spans(text, secrets))]


def _hide(text: str, spans: list[tuple[int, int]]) -> str:
    pieces, position = [], 0
    for start, end in sorted(span for span in spans if span[0] < span[1]):
        if start >= position:
            pieces += [text[position:start], MASK]
        position = max(position, end)
    return "".join([*pieces, text[position:]])
