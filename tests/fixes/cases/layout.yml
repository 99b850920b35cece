- forbid: /-> Rows\b/
  fix: {match: "def $F($$$P) -> Rows:\n    $$$B", rewrite: "def $F($$$P) -> list:\n    $$$B"}
  src/a.py:
    a parameter on each line: ["class A:\n    def f(\n        a,  # Why.\n        *,\n        b,\n    ) -> Rows:\n        x = 1\n        return x\n", "class A:\n    def f(\n        a,  # Why.\n        *,\n        b,\n    ) -> list:\n        x = 1\n        return x\n"]
    the file's own indentation: ["def f(a) -> Rows:\n  if a:\n    return 1\n", "def f(a) -> list:\n  if a:\n    return 1\n"]
    tabs and CRLF: ["def f(\r\n\ta,\r\n) -> Rows:\r\n\treturn 1\r\n", "def f(\r\n\ta,\r\n) -> list:\r\n\treturn 1\r\n"]
- forbid: /\.reduce\(/
  fix: {match: "$A.filter($F).reduce($G, { total: $N })", rewrite: "$A.filter($F).fold($G, { total: $N })"}
  src/a.js:
    a chain: ["x = rows\n  .filter(isOpen)\n  .reduce(add, { total: 0 })\n", "x = rows\n  .filter(isOpen)\n  .fold(add, { total: 0 })\n"]
    brackets in brackets: ["x = rows.filter(isOpen).reduce(\n  add,\n  {\n    total: 0,\n  },\n)\n", "x = rows.filter(isOpen).fold(\n  add,\n  {\n    total: 0,\n  },\n)\n"]
- forbid: /\bold\(/
  fix: {match: "old($A)", rewrite: "await fresh($A)"}
  src/a.js:
    one argument on a line of its own: ["old(\n  'a long text',\n)\n", "await fresh(\n  'a long text',\n)\n"]
- forbid: /\bequal\(/
  fix: {match: "equal($A, $B)", rewrite: "expect($A).toBe($B)"}
  src/a.js:
    arguments that part take no line breaks along: ["equal(\n  a,\n  b,\n)\n", "expect(a).toBe(b)\n"]
- forbid: /\bfor \w+ in/
  fix: {match: "for $X in $I:\n    $S.add($X)", rewrite: $S.update($I)}
  src/a.py:
    a bare tuple stays one value: ["for x in 'a', 'b':\n    s.add(x)\n", "s.update(('a', 'b'))\n"]
    a bare tuple of one: ["for x in 'ab',:\n    s.add(x)\n", "s.update(('ab',))\n"]
- forbid: /\bresult = /
  fix: {match: "result = $A", rewrite: "value = $A"}
  src/a.py:
    a bare tuple stays bare where it can: ["def f():\n    result = 1, 2\n", "def f():\n    value = 1, 2\n"]
- forbid: /target="_blank"(?!\s+rel)/
  fix: {strategy: replace_with, replace: $& rel="noopener"}
  src/a.html:
    on one line: ["<a href=\"/\" target=\"_blank\">A</a>\n", "<a href=\"/\" target=\"_blank\" rel=\"noopener\">A</a>\n"]
    a line for each: ["<a\r\n\ttarget=\"_blank\"\r\n\ttitle=\"a <b> c\"\r\n>A</a>\r\n", "<a\r\n\ttarget=\"_blank\"\r\n\trel=\"noopener\"\r\n\ttitle=\"a <b> c\"\r\n>A</a>\r\n"]
    two on a line: ["<a\n  href=\"/\" target=\"_blank\"\n>A</a>\n", "<a\n  href=\"/\" target=\"_blank\" rel=\"noopener\"\n>A</a>\n"]
    aligned below the first: ["<a href=\"/\"\n   target=\"_blank\">A</a>\n", "<a href=\"/\"\n   target=\"_blank\"\n   rel=\"noopener\">A</a>\n"]
  src/a.vue:
    in a component's markup: ["<template>\n  <a\n    :href=\"a < b\"\n    target=\"_blank\"\n  />\n</template>\n", "<template>\n  <a\n    :href=\"a < b\"\n    target=\"_blank\"\n    rel=\"noopener\"\n  />\n</template>\n"]
  src/a.jsx:
    in JSX: ["x = <a\n  onClick={() => go({ a })}\n  target=\"_blank\"\n/>\n", "x = <a\n  onClick={() => go({ a })}\n  target=\"_blank\"\n  rel=\"noopener\"\n/>\n"]
- forbid: /(?<!rel="x"\s+)role=/
  fix: {strategy: replace_with, replace: rel="x" $&}
  src/a.html:
    before an attribute: ["<a\n  role=\"link\"\n>A</a>\n", "<a\n  rel=\"x\"\n  role=\"link\"\n>A</a>\n"]
- forbid: /\bwarn\(/
  fix: {match: "warn($A, Old, level=$B)", rewrite: "deprecate($A, level=$B)"}
  src/a.py:
    an argument goes from a list with a line for each: ["if a:\n    warn(\n        'a'\n        'b',\n        Old,\n        level=2,\n    )\n", "if a:\n    deprecate(\n        'a'\n        'b',\n        level=2,\n    )\n"]
    an argument goes from a list on one line of its own: ["warn(\r\n    'a', Old, level=2\r\n)\r\n", "deprecate(\r\n    'a', level=2\r\n)\r\n"]
- forbid: /\.listen\(/
  fix: {match: "$E.listen($A, $B)", rewrite: "on($E, $A, $B)"}
  src/a.js:
    the receiver joins the arguments: ["el.listen(\n  'a',\n  () => {\n    go()\n  },\n)\n", "on(\n  el,\n  'a',\n  () => {\n    go()\n  },\n)\n"]
- forbid: /\bopen\(/
  fix: {match: "open($A, $B)", rewrite: "start({ url: $A, mode: $B })"}
  src/a.js:
    arguments become properties: ["open(\n  a,\n  b,\n)\n", "start({\n  url: a,\n  mode: b,\n})\n"]
- forbid: /\bt\.Iterable\b/
  fix: {match: t.Iterable, rewrite: Iterable}
  src/a.py:
    a type that loses its dot gains no parentheses: ["def f(a: t.Iterable[str] | None, b: dict[str, t.Iterable[int]]) -> t.Iterable[str]: ...\n", "def f(a: Iterable[str] | None, b: dict[str, Iterable[int]]) -> Iterable[str]: ...\n"]
- forbid: /(?<!\.)\bList\b/
  fix: {match: List, rewrite: t.List}
  src/a.py:
    nor does one that gains a dot: ["a: int | List[str] = []\nb: List[List[str]] | None\n", "a: int | t.List[str] = []\nb: t.List[t.List[str]] | None\n"]
- forbid: /\bOptional\[/
  fix: {match: "Optional[$T]", rewrite: $T | None}
  src/a.py:
    a union in a type: ["a: Optional[list[str]]\nb: dict[str, Optional[t.Any]]\nc: Optional[int] | str\n", "a: list[str] | None\nb: dict[str, t.Any | None]\nc: int | None | str\n"]
- forbid: /\bRecord</
  fix: {match: "Record<string, $T>", rewrite: Dict<$T>}
  src/a.ts:
    beside a list of an imported type: ["interface A {\n  a: Record<string, B>\n  b: import('c').D[]\n}\n", "interface A {\n  a: Dict<B>\n  b: import('c').D[]\n}\n"]
