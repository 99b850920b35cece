"""Finds secrets by what the text around them looks like: a name such as `password`, a URL, or a known prefix."""

import functools
import re
from collections.abc import Iterator

# A shorter literal is masked where it is assigned, but not hunted through other text, where it would be a word.
SHORTEST = 6

STRING = r"""(?P<quote>\"\"\"|'''|\\?["'`])(?P<secret>(?:(?!(?P=quote))(?:\\.|[^\\\n]))*+)(?P=quote)?"""
_NAME_END = r"""[\w$-]{0,64}+\\?["']?\]?\??\s{0,40}+"""
_TYPE = r"(?::\s?[\w&<>\[\].|' ]{1,40}?|string)?\s{0,40}+"
_CONVERTS = (
    r"(?:String::from|Buffer\.from|new\ TextEncoder\(\)\.encode|new\ String|\[\]byte|bytes|atob|SecretStr"
    r"|(?:base64\.)?b64decode|Secret(?:String)?::(?:new|from))"
)
_PREFIX = rf"\s{{0,80}}+(?:{_CONVERTS}\(\s*+|[{{(]\s*+)?[rbuf]{{0,2}}\#?"
# In `"token: " + token`, the quote after the name closes a string.
_VALUE = rf"""(?!["'`](?:\s*+[,);]|\s++[+%])){STRING}"""
_SECRET_NAME = "password|passwd|secret|token"
# Where the form alone says little, the name must end in one of these: `passwordLabel` and `sortKey` do not.
_SURE_NAME = rf"(?i:{_SECRET_NAME}|passphrase|(?:api|access|private|secret|signing|encryption|master)[_-]?key)"
_SURE_ASSIGNED = rf"""{_SURE_NAME}["']?[ ]{{0,40}}+{_TYPE}(?::=|[:=])[ ]{{0,40}}+"""
_SURE_STRING = rf"""["'][\w.-]{{0,64}}?{_SURE_NAME}["']"""
_NEXT_LINE = r"[ \t]{0,80}+\r?\n[+-]?[ \t]{0,80}+"  # in a diff too
# A `$`, a brace or a leading `:` or `%s` in a query's value is a placeholder that the code fills in.
_QUERY_VALUE = r"=(?!%[sdv])(?P<secret>[\w.~%+/-][\w.~%+/:=!*@|-]{5,}+)(?![(\[])"
# Each of these shapes and of the cues below has one of these words, which are far quicker to look for.
_WORDS = ("pass", "secret", "token", "key", "author", "bearer")
_NAMED_SHAPES = (
    rf"(?i:{_SECRET_NAME}|key){_NAME_END}{_TYPE}(?::=|=>|[:=]){_PREFIX}{_VALUE}",
    # Comparisons and fall-backs. `event.key === 'Enter'` is too common to count.
    rf"(?i:{_SECRET_NAME}|api_?key){_NAME_END}(?:[=!]==?|\|\||\?\?){_PREFIX}{_VALUE}",
    r"\b[A-Z_]{0,40}(?:PASSWORD|SECRET|TOKEN|_KEY)[A-Z_0-9]{0,40}=(?P<secret>[\w+/.@!%-]{6,}+=*+)(?![(\[])",
)
_SHAPES = (
    r"://[^\s:/@]{1,100}+:(?P<secret>[^\s@/$]{1,200}+)@",
    rf"[?&](?:amp;)?[\w.-]{{0,40}}?{_SURE_NAME}{_QUERY_VALUE}",
    # These names also have plain uses, as in `?key=created_at`, so the value must have a digit or be long.
    r"[?&](?:amp;)?(?i:[\w.-]{0,40}?(?:key|signature|credential)|sig|auth|authorization|jwt|pass|pwd|appid|code)"
    rf"(?==[A-Za-z_.~+/-]{{0,20}}+[\d%]|=[\w-]{{20}}){_QUERY_VALUE}",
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


@functools.cache
def _compiled(shapes: tuple[str, ...]) -> list[re.Pattern[str]]:
    return [re.compile(shape, re.VERBOSE) for shape in shapes]


def shape_spans(text: str, path: str = "") -> Iterator[tuple[int, int]]:
    folded = text.casefold()
    is_named = any(word in folded for word in _WORDS)
    is_cued = is_named and re.search(_CUES, text.lower())
    for shape in _compiled(_SHAPES + (_NAMED_SHAPES if is_named else ()) + (_CUED_SHAPES if is_cued else ())):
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
            if len(item[2]) >= SHORTEST and not is_word:
                yield item.span(2)
