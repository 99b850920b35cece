"""JavaScript's imports and `require` calls, as its sorters order them and as Prettier and Biome wrap them."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import islice
from typing import Any

from healbot.syntax.edits import Edit
from healbot.syntax.import_styles.style import ImportStyle, NameList, natural
from healbot.syntax.languages.language import Import
from healbot.syntax.tree import ParsedFile, items, walk

_FORMATTER_CONFIGS = (
    *(f".prettierrc{end}" for end in ("", ".json", ".json5", ".yaml", ".yml", ".toml", ".js", ".cjs", ".mjs")),
    *(f"prettier.config.{end}" for end in ("js", "cjs", "mjs", "ts")),
    *("biome.json", "biome.jsonc"),
)
_ESLINT_CONFIGS = (
    *(f"eslint.config.{end}" for end in ("js", "cjs", "mjs", "ts")),
    *(f".eslintrc{end}" for end in ("", ".json", ".js", ".cjs", ".yml", ".yaml")),
)
_ENDED = ("import_statement", "lexical_declaration", "variable_declaration", "expression_statement", "return_statement")
_MODULE = re.compile(r"""(['"])([^'"\\\n]+)\1""")
_PLAIN_REQUIRE = re.compile(r"""= require\(\s*['"][^'"]+['"]\s*\);?$""")
_MARKED_TYPE = r"[{,]\s*type\s+\w"
_SAMPLE = 2000  # how many of a file's nodes are asked for its habits


class JavaScriptStyle(ImportStyle):
    collapses_lists = True
    default_indent = "  "

    def name_orders(self) -> Sequence[Callable[[str], Any]]:
        def by_letters(entry: str) -> Any:
            name = _untyped(entry)
            return natural(re.split(r"[\s:]", name)[0].lower()), name

        def by_local_name(entry: str) -> str:
            return re.split(r"\s+as\s+|:\s*", _untyped(entry))[-1]

        orders: list[Callable[[str], Any]] = [
            by_letters,  # simple-import-sort, Biome, dprint
            by_local_name,  # ESLint's `sort-imports`
            lambda entry: by_local_name(entry).lower(),  # the same with `ignoreCase`
            lambda entry: (entry != _untyped(entry), by_letters(entry)),  # TypeScript's "organize imports"
            lambda entry: (entry == _untyped(entry), by_letters(entry)),
        ]
        for text in self.configs(_ESLINT_CONFIGS):
            if rule := re.search(r"""(?<![\w/-])sort-imports['"]?\s*:\s*(\[[^\]]*|.*)""", text):
                return [orders[2 if re.search(r"ignoreCase\W+true", rule[1]) else 1], *orders]
        return orders

    def respelt(self, line: str, wanted: Import) -> str:
        twins = (each.module for each in self.imports if self.same_module(each, wanted))
        module = next(twins, wanted.module)

        def requoted(found: re.Match[str]) -> str:
            quote = self._quote or found[1]
            return quote + (module if found[2] == wanted.module else found[2]) + quote

        line = _MODULE.sub(requoted, line)
        if self._semicolons is not None and not re.search(r"//[^'\"]*$|/\*", line):
            line = line.removesuffix(";") + ";" * self._semicolons
        required = [self.source.of(each.statement) for each in self.imports if each.statement.type != _ENDED[0]]
        if required and all(statement.startswith("var") for statement in required):
            line = re.sub(r"^const\b", "var", line)
        return re.sub(r"\{ *([^{}\n]*?) *\}", rf"{{{self._padding}\1{self._padding}}}", line)

    def same_module(self, first: Import, second: Import) -> bool:
        # `./a.mjs` and `./a.cjs` are two files, and `node:test` is not the package `test`.
        endings = {found[0] for each in (first, second) if (found := re.search(r"\.[cm]?[jt]sx?$", each.module))}
        only_prefixed = first.module != second.module and {"test", "sqlite", "sea"} & {first.module, second.module}
        return len(endings) < 2 and not only_prefixed and super().same_module(first, second)

    def entry(self, host: Import, wanted: Import, source: ParsedFile) -> str | None:
        listed, statement = self.split(wanted.line), source.of(host.statement)
        if listed is None or host.node.parent is None or (host.statement.type != _ENDED[0] and self._is_es(wanted)):
            return None
        name = listed.names[0]
        if not self._is_es(wanted):
            is_plain = _PLAIN_REQUIRE.search(wanted.line) and _PLAIN_REQUIRE.search(host.line)
            is_fixed = "..." not in statement and not statement.startswith("let")
            return name if is_plain and is_fixed and host.node.parent.type == "object_pattern" else None
        if host.node.type != "import_specifier" or not self._is_plain(host, source):
            return None
        if re.match(r"import\s+type\b", statement):
            return _untyped(name) if wanted.types_only else None
        if wanted.types_only and name == _untyped(name):
            return f"type {name}" if re.search(_MARKED_TYPE, statement) or self._marks_types else None
        return name

    def opening(self, host: Import, wanted: Import, source: ParsedFile) -> list[Edit]:
        """A default import and a list of names may share a statement."""
        clause = host.statement.named_children[0]
        if self._marks_types and not wanted.types_only and (marked := self._with_marked_types(host, wanted, source)):
            return marked
        if host.types_only or wanted.types_only or not (self._is_es(wanted) and self._is_plain(host, source)):
            return []
        parts, listed = [part.type for part in clause.named_children], self.split(wanted.line)
        if parts == ["identifier"] and listed:
            return [Edit(clause.end_byte, clause.end_byte, f", {{{self._padding}{listed.names[0]}{self._padding}}}")]
        if parts == ["named_imports"] and wanted.node.type == "identifier":
            return [Edit(clause.start_byte, clause.start_byte, f"{wanted.name}, ")]
        return []

    @cached_property
    def width(self) -> int | None:
        if limit := re.search(r"(?:printWidth|lineWidth|max_line_length)\W+(\d+)", self._formatter_config or ""):
            return int(limit[1])
        return None if self._formatter_config is None else 80

    def on_one_line(self, listed: NameList) -> str:
        return f"{listed.head}{{{self._padding}{', '.join(listed.names)}{self._padding}}}{listed.tail}"

    def wrapped(self, listed: NameList, indent: str) -> list[str]:
        if len(listed.names) == 1 and "," not in listed.head:
            return [self.on_one_line(listed)]
        lines = super().wrapped(listed, indent)
        if re.search(r"trailingCommas?\W+none", self._formatter_config or ""):
            lines[-2] = lines[-2].removesuffix(",")
        return lines

    def _with_marked_types(self, host: Import, wanted: Import, source: ParsedFile) -> list[Edit]:
        """`import type { A }` becomes `import { type A, b }`."""
        keyword, listed = re.match(r"import\s+(type\s*)\{", source.of(host.statement)), self.split(wanted.line)
        if not (keyword and listed and host.node.parent and self._is_es(wanted) and self._is_plain(host, source)):
            return []
        start, present, order = host.statement.start_byte, items(host.node.parent), self.name_orders()[0]
        later = next((node for node in present if order(source.of(node)) > order(listed.names[0])), None)
        gap = source.text[host.node.parent.start_byte + 1 : present[0].start_byte]
        gap = gap if gap.isspace() and "\n" in gap else " "
        edits = [Edit(start + keyword.start(1), start + keyword.end(1), "")]
        for node in present:
            edits.append(Edit(node.start_byte, node.start_byte, f"{listed.names[0]},{gap}" * (node == later) + "type "))
        return (
            edits if later else [*edits, Edit(present[-1].end_byte, present[-1].end_byte, f",{gap}{listed.names[0]}")]
        )

    @cached_property
    def _marks_types(self) -> bool:
        """Whether types and values share a statement here, as the file or ESLint's settings show."""
        statements = dict.fromkeys(each.statement for each in self.imports)
        if any(re.search(_MARKED_TYPE, self.source.of(each)) for each in statements):
            return True
        asked = r"inline-type-imports|prefer-inline['\"]?\s*(:\s*true|[,\]])"
        return any(re.search(asked, text) for text in self.configs(_ESLINT_CONFIGS))

    def _is_es(self, wanted: Import) -> bool:
        return wanted.statement.type == _ENDED[0]

    def _is_plain(self, host: Import, source: ParsedFile) -> bool:
        """An ES import with a clause, and with no attributes that make it load something else."""
        return [part.type for part in host.statement.named_children[:3] if not part.is_extra] == [
            "import_clause",
            "string",
        ]

    @cached_property
    def _formatter_config(self) -> str | None:
        """None for a project that shows no sign of Prettier or Biome."""
        manifests = (text for text in self.configs(["package.json"]) if re.search('"prettier"|@biomejs/', text))
        texts = [*self.configs(_FORMATTER_CONFIGS), *manifests]
        return "\n".join([*texts, *self.configs([".editorconfig"])]) if texts else None

    @cached_property
    def _quote(self) -> str | None:
        quotes = [found[1] for each in self.imports if (found := _MODULE.search(each.line))]
        nodes = () if quotes else islice(walk(self.source.root, lambda node: node.type != "jsx_attribute"), _SAMPLE)
        quotes += (found[1] for n in nodes if n.type == "string" and (found := _MODULE.fullmatch(self.source.of(n))))
        return Counter(quotes).most_common(1)[0][0] if quotes else None

    @cached_property
    def _semicolons(self) -> bool | None:
        nodes = [each.statement for each in self.imports] or islice(walk(self.source.root), _SAMPLE)
        ends = (
            self.source.code_span(node)[1] - 1 for node in nodes if node.type in _ENDED and self.source.in_block(node)
        )
        # A `;` that opens a line guards that line, in a file that has no others.
        ended = [self.source.text[end] == ";" and not self.source.lines.opens(end) for end in ends]
        return Counter(ended).most_common(1)[0][0] if ended else None

    @cached_property
    def _padding(self) -> str:
        lists = (re.search(r"\{( ?)\w", self.source.of(each.statement)) for each in self.imports)
        unpadded = re.search(r"bracketSpacing\W+false", self._formatter_config or "")
        return next((found[1] for found in lists if found), "" if unpadded else " ")


def _untyped(entry: str) -> str:
    return re.sub(r"^type\s+(?=\w)", "", entry)
