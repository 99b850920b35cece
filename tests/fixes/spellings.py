"""Makes one edit in every way that healbot can: by each strategy, and from each origin.

A table in hazards/ is a list of migrations. `«a ¦ b»` marks the old code, with `a` for `$A` and `b` for `$B`:

    - old: square($A)
      new: $A * $A                # empty for a removal
      import: import ...          # optional
      requires: /regex/           # optional: `new` has this and `old` lacks it, so inference can make the edit too
      files: {lib.js: ...}        # other files
      a.js:                       # or `body.js`, for the body of a function
        a hazard: ["y = «next()»", needs_review repeated-effect]
        its harmless twin: ["y = «side»", safe]
        by origin: ["...", rejected undefined-name, {hint: safe}]   # a key is an origin or a spelling
        with parentheses: ["y = «a + b»", "safe (a + b) * (a + b)"]
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import yaml

from healbot.detectors.scan import Scanner
from healbot.fixes.checks.policy import POLICIES
from healbot.fixes.engine import fix_from_edits, fix_from_text, infer, propose
from healbot.fixes.fix import Fix
from healbot.fixes.target import Target
from healbot.fixes.template import from_hint, from_pattern
from healbot.model import Contracts, Query, Regex, Rule, RulePattern
from healbot.repo.tree import Tree
from healbot.settings import Settings
from healbot.syntax.edits import Edit, apply_edits, edits_between

MARK = re.compile("«(.*?)»", re.DOTALL)
FRAMES = {
    ".js": "async function main(a, b) {{\n{}\n}}\n",
    ".ts": "async function main(a: number, b: number) {{\n{}\n}}\n",
    ".py": "def main(a, b):\n{}\n",
    ".go": "package a\n\nfunc main(a, b int) {{\n{}\n}}\n",
    ".rs": "fn main(a: i32, b: i32) {{\n{}\n}}\n",
    ".java": "class A {{ void main(int a, int b) {{\n{}\n}} }}\n",
}


class Hazard(NamedTuple):
    name: str
    migration: dict
    path: str
    marked: str
    verdict: str
    exceptions: dict

    @property
    def operands(self):
        return MARK.search(self.marked)[1].split(" ¦ ")

    def code(self, key):
        return re.sub(r"\$([AB])", lambda found: self.operands["AB".index(found[1])], self.migration[key])

    @property
    def before(self):
        return MARK.sub(lambda _: self.code("old"), self.marked)

    def after(self, code=None):
        """The text with the new code in place and no further thought, and without its import."""
        code = code or self.code("new")
        place = MARK if code else re.compile(rf"(?m)^ *{MARK.pattern};?\n|{MARK.pattern};?")
        return place.sub(lambda _: code, self.marked)


def read_hazards(table) -> Iterator[Hazard]:
    for migration in yaml.load(table.read_bytes(), yaml.CSafeLoader):
        for path in (key for key in migration if "." in key):
            for name, (text, verdict, *exceptions) in migration[path].items():
                suffix = Path(path).suffix
                is_body = path.startswith("body.")
                whole = FRAMES[suffix].format(re.sub("(?m)^", "    ", text)) if is_body else text + "\n"
                yield Hazard(f"{table.stem}: {suffix[1:]}: {name}", migration, path, whole, verdict, dict(*exceptions))


def fixes(hazard, folder) -> Iterator[tuple[str, str, Fix]]:
    """Each spelling's name, its origin and its checked fix."""
    migration, path, text = hazard.migration, hazard.path, hazard.before
    old, new, line = migration["old"], migration["new"], migration.get("import")
    files = migration.get("files", {})
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    tree = Tree(folder, tuple(sorted({*files, path})))

    def target(origin="hint", search=None, **rule):
        pattern = RulePattern(search or Regex(_escaped(max(re.split(r"\$[AB]", old), key=len))), "Not allowed")
        whole = Rule("R-1", scope=("**",), **(rule or {"forbidden": (pattern,)}))
        scanner, start = Scanner(Contracts((whole,)), Settings()), hazard.marked.index("«")
        found = scanner.scan_text(path, text)
        marked = [each for each in found if start <= each.start < start + len(hazard.code("old"))][:1]
        return Target(path, text, whole, marked or scanner.missing(path, text), tree, lambda: [path], origin)

    def hint(strategy, **keys):
        return from_hint({"strategy": strategy, "import_line": line, **keys}, has_structural_rule=True)

    # The groups take the very operands, as a regex that fits this code would.
    groups = dict(zip(("$A", "$B"), hazard.operands, strict=False))
    regex = "".join(f"({_escaped(groups[p])})" if p in groups else _escaped(p) for p in re.split(r"(\$[AB])", old))
    references, end = new.replace("$A", "$1").replace("$B", "$2"), ";?" * (not new)
    usual = target()
    hints = {"regex": hint("replace_with", find=f"/{regex}{end}/", replace=references)}
    if new:
        hints["plain"] = hint("replace_with", find=hazard.code("old"), replace=hazard.code("new"))
        hints["rewrite"] = hint("replace_with", match=old, rewrite=new)
        stored = from_pattern("replace_with", {"match": old, "rewrite": new, "add_import": line})
    else:
        hints["remove"] = hint("remove_pattern")
        stored = from_pattern("remove_pattern", {})
    if wrapper := re.fullmatch(re.escape(old).replace(r"\$A", r"([\w.]+)\(\$A\)"), new):
        hints["wrap"] = hint("wrap_with", find=f"/{regex}/", wrap_pattern=f"{wrapper[1]}({{captured}})")
    yield from ((name, "hint", propose(template, usual)) for name, template in hints.items())
    yield "stored", "pattern", propose(stored, replace(usual, origin="pattern"))
    if (structural := target(search=Query(old))).violations:
        template = hint("replace_with", rewrite=new) if new else hint("remove_pattern")
        yield "structural", "hint", propose(template, structural)
    if required := migration.get("requires"):
        pattern, example = RulePattern(Regex(required[1:-1]), "Missing"), f"{line or ''}\n{hazard.code('new')}"
        yield "inference", "inference", infer(target("inference", required=(pattern,), compliant_examples=(example,)))

    after = _with_import(hazard.after(), line)
    message = f"Do not use `{' '.join(re.split(r'[$][AB]', old))}`"
    findings = [replace(each, kind="linter", pattern=None, message=message) for each in usual.violations]
    linted = replace(usual, rule=Rule("tool/R1", linter="tool"), violations=findings, origin="linter")
    yield "linter", "linter", fix_from_edits(linted, [edits_between(text, after)], "")
    for origin in (origin for origin, policy in POLICIES.items() if policy == POLICIES["proposer"]):
        yield origin, "proposer", fix_from_text(replace(usual, origin=origin), after, "")


def _escaped(text):
    return re.sub(r"[\\^$.*+?()[\]{}|/]", r"\\\g<0>", text).replace("\n", r"\n")


def _with_import(text, line):
    if not line or f"{line}\n" in text:
        return text
    start = re.match(r"(package .*\n)?", text).end()
    return apply_edits(text, [Edit(start, start, f"{line}\n")])
