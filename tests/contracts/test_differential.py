"""Random regexes on random files: the fast scan must equal the plain one, and both must equal Node."""

import random

import pytest

from healbot.contracts.regex import RegexError, find_spans, parse_regex
from healbot.detectors.matcher import matchers_of
from healbot.detectors.parallel.prefilter import Prefilter
from healbot.detectors.scan import Scanner
from healbot.model import Contracts, Rule, RulePattern
from healbot.repo.tree import Tree
from healbot.settings import Settings

_ATOMS = r"""a b k s A K 1 _ - é € 😀 . \s \S \w \W \d \D \n \r \t \. \( \/ \x61 \u00e9 \u2028 \cJ \xa0 \ufffd
    \ud83d\ude00 [ab] [^ab] [^] [] [a-k] [^\s] [\s\S] [\W1] [^\w] [^\W_] [é€] [^é] [\x00-\x7f] [^\x00-\x7f] [\]a]
    [(] [.] [\b]"""
ATOMS = [" ", *_ATOMS.split()]
# Valid only without the u flag, or meaningful only with it.
_LEGACY = r"{ } ] a{,2} \- \e \8 \101 [\w-a] \ud83d [\ud800-\udbff] [\udc00-\udfff] [\u0080-\uffff] [😀]"
LEGACY = _LEGACY.split()
UNICODE = [*[r"\p{L}", r"\P{L}", r"\p{Lu}", r"\u{1F600}", r"[\p{N}a]", r"[😀-😎]"]]
ASSERTIONS = ["^", "$", r"\b", r"\B"]
REPEATS = ["", "", "", "", "", "*", "+", "?", "*?", "+?", "{2}", "{0}", "{1,2}", "{2,}", "{9}"]
PIECES = [*"aaabbksAKSe11_  -.(/]{}8\t\n\n\réÉ€😀😀😁\xa0\u2028\ufeff\u3000", "\r\n", "ab", "a" * 9]
INVALID_UTF8 = [b"\xff", b"\xe2\x82", b"\xc3"]
# regress folds these into ASCII even without the u flag, which Node does not.
FOLDING = ["\u017f", "\u212a", "\u0131", "\u0130"]

IN_NODE = """({ regexes, texts, byLine }) => regexes.flatMap(([source, flags], rule) => texts.flatMap((text, file) => {
  const inPair = (at) => /[\\udc00-\\udfff]/.test(text[at] ?? '');
  const characters = (at) => [...text.slice(0, at)].length;
  let offset = 0;
  return (byLine ? text.split('\\n') : [text]).flatMap((piece) => {
    const base = offset;
    offset += piece.length + 1;
    return [...(byLine ? piece.replace(/\\r$/, '') : piece).matchAll(new RegExp(source, flags + 'g'))]
      .map((match) => [base + match.index, base + match.index + match[0].length])
      // Unlike the standard, V8 tries the middle of a pair even under the u flag.
      .filter(([start]) => !(flags.includes('u') && inPair(start)))
      .map(([start, end]) => [rule, file, characters(start - inPair(start)), characters(end),
                              text.slice(0, start).split('\\n').length]);
  });
}))"""


def expression(rng, atoms, depth):
    parts = []
    for _ in range(rng.randint(1, 3)):
        roll = rng.random()
        if roll < 0.1:
            parts.append(rng.choice(ASSERTIONS))
        elif roll < 0.2 and depth:
            parts.append(f"({rng.choice(['?=', '?!', '?<=', '?<!'])}{expression(rng, atoms, depth - 1)})")
        elif roll < 0.35 and depth:
            inner = "|".join(expression(rng, atoms, depth - 1) for _ in range(rng.randint(1, 2)))
            # regress can loop on a counted group inside another. test_scan.py has that case.
            parts.append(f"({rng.choice(['', '?:'])}{inner}){rng.choice(['', '', '?', '{2}' * (depth == 1)])}")
        elif roll < 0.4:
            name = f"g{rng.randrange(10**6)}"
            parts.append(rf"(?<{name}>{rng.choice(atoms)})" + rng.choice([r"\1", rf"\k<{name}>"]))
        else:
            parts.append(rng.choice(atoms) + rng.choice(REPEATS))
    return "".join(parts)


def random_rules(rng, count):
    rules = []
    while len(rules) < count:
        flags = "".join(flag for flag in "imsu" if rng.random() < 0.25)
        try:
            regex = parse_regex(f"/{expression(rng, ATOMS + (UNICODE if 'u' in flags else LEGACY), 2)}/{flags}")
        except RegexError:
            continue
        rules.append(Rule(str(len(rules)), scope=("*",), forbidden=(RulePattern(regex, "No"),)))
    return tuple(rules)


def random_files(rng, count, more=()):
    pieces = [piece.encode() for piece in (*PIECES, *more)] + INVALID_UTF8
    return [b"".join(rng.choices(pieces, k=rng.randint(0, 12))) for _ in range(count)]


def scan_both_ways(folder, rules, files, matching):
    for number, content in enumerate(files):
        (folder / str(number)).write_bytes(content)
    scanner = Scanner(Contracts(rules), Settings(matching=matching))
    tree = Tree(folder, tuple(sorted(path.name for path in folder.iterdir())))
    plain = [v for path in tree.paths for v in scanner.scan_text(path, tree.read(path).decode("utf-8-sig", "replace"))]
    return list(scanner.scan(tree).violations), plain


@pytest.mark.parametrize("matching", ["file", "line"])
@pytest.mark.parametrize("seed", range(2))
def test_both_scans_find_what_node_finds(tmp_path, node, seed, matching):
    rng = random.Random(f"{seed} {matching}")
    rules, files = random_rules(rng, 200), random_files(rng, 40)
    fast, plain = scan_both_ways(tmp_path, rules, files, matching)
    regexes = [rule.forbidden[0].regex for rule in rules]
    texts = [content.decode("utf-8-sig", "replace") for content in files]
    expected = set(map(tuple, node(IN_NODE, {"regexes": regexes, "texts": texts, "byLine": matching == "line"})))
    found = {(v.rule_index, int(v.file), v.start, v.end, v.line) for v in fast}
    assert len(expected) > 1000
    assert fast == plain
    assert {(regexes[row[0]], texts[row[1]]) for row in found ^ expected} == set()


@pytest.mark.parametrize("seed", range(2))
def test_the_prefilter_hides_no_match_under_case_folding(tmp_path, seed):
    rng = random.Random(seed)
    fast, plain = scan_both_ways(tmp_path, random_rules(rng, 300), random_files(rng, 40, FOLDING * 3), "file")
    assert len(plain) > 1000
    assert fast == plain


def test_the_prefilter_rules_out_much_of_what_does_not_match():
    rng = random.Random(0)
    checks = matchers_of(enumerate(random_rules(rng, 200)))
    prefilter = Prefilter(checks)
    files = random_files(rng, 20)
    assert sum(len(prefilter.candidates(content)) for content in files) < 0.6 * len(checks) * len(files)


def nested(rng, depth):
    if not depth or rng.random() < 0.4:
        return rng.choice("abc.") + rng.choice(["", "", "+"])
    inner = "|".join(rng.choice("abc") + nested(rng, depth - 1) for _ in range(rng.randint(1, 2)))
    return f"(?:{inner}){rng.choice(['*', '+', '+?', '?', '??', '{2}', '{1,2}', '{0,2}?'])}"


def test_groups_that_repeat_inside_others_match_as_in_node(node):
    rng = random.Random(0)
    regexes = [parse_regex(f"/{nested(rng, 3)}{rng.choice('c$')}/") for _ in range(400)]
    texts = ["".join(rng.choices("aabbc", k=10)) for _ in range(30)]
    expected = node(IN_NODE, {"regexes": regexes, "texts": texts, "byLine": False})
    assert expected == [
        [rule, file, *span, 1]
        for rule, regex in enumerate(regexes)
        for file, text in enumerate(texts)
        for span in find_spans(regex, text)
    ]
