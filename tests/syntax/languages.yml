# One row for each language, by file extension, with a sample for each capability that it claims.
#   grammar: the last `found` in `code` is code, and the others are in a comment or a string
#   scopes:  `item` is declared, declared again further in, used there, and used outside
js: &javascript
  grammar: &call
    code: "// old(1)\nkeep('é old(1)', old(1))\n"
    broken: "keep(("
    match: old($A)
    rewrite: keep($A, 2)
    found: old(1)
    written: keep(1, 2)
  scopes: "const item = 1\nfunction f(item) { return item }\nf(item)\n"
  imports: {code: "import { a as b } from 'lib'\nb()\n", binds: [b, lib]}
  effects: &effects {acts: "save(a)", idle: "a + 1"}
ts: *javascript
tsx: *javascript
vue:
  grammar:
    <<: *call
    code: "<!-- old(1) -->\n<script>\n// old(1)\nkeep('é old(1)', old(1))\n</script>\n"
    broken: "<script>keep((</script>"
  scopes: "<script>\nconst item = 1\nfunction f(item) { return item }\n</script>\n<script setup>\nf(item)\n</script>\n"
  imports: {code: "<script>\nimport { a as b } from 'lib'\nb()\n</script>\n", binds: [b, lib]}
  effects: *effects
py:
  grammar: {<<: *call, code: "# old(1)\nkeep('é old(1)', old(1))\n"}
  scopes: "item = 1\ndef f(item):\n    return item\nf(item)\n"
  imports: {code: "from lib import a as b\nb()\n", binds: [b, lib]}
  effects: *effects
go:
  grammar: {<<: *call, code: "package a\n\n// old(1)\nfunc f() {\n\tkeep(\"é old(1)\", old(1))\n}\n"}
  scopes: "package a\nvar item = 1\nfunc f(item int) int { return item }\nvar b = f(item)\n"
  imports: {code: "package a\nimport \"net/url\"\nvar b = url.Parse\n", binds: [url, net/url]}
  effects: *effects
rs:
  grammar: {<<: *call, code: "// old(1)\nfn f() {\n    keep(\"é old(1)\", old(1));\n}\n"}
  scopes: "fn f(item: u8) { let g = |item| item; g(item); }\n"
  imports: {code: "use std::fs::read;\nfn f() { read(1); }\n", binds: [read, "std::fs"]}
  effects: *effects
java:
  grammar: &method {<<: *call, code: "// old(1)\nclass A { void f() { keep(\"é old(1)\", old(1)); } }\n"}
  scopes: "class A { int item; int f(int item) { return item; } int g() { return item; } }\n"
  imports: {code: "import java.util.List;\nclass A { Object a = List.of(); }\n", binds: [List, java.util]}
  effects: *effects
json:
  grammar:
    {code: "{\"a\": \"[1]\", \"b\": [1]}\n", broken: "{", match: "[$A]", rewrite: "[$A, 2]", found: "[1]", written: "[1, 2]"}
yml:
  grammar:
    {code: "# old: 1\na: 'old: 1'\nold: 1\n", broken: "a: [", match: "old: $A", rewrite: "new: $A", found: "old: 1", written: "new: 1"}

sh:
  grammar: &command
    {code: "# old 1\necho 'é old 1'\nold 1\n", broken: "if a; then", match: old $A, rewrite: new $A, found: old 1, written: new 1}
c: &c
  grammar: {<<: *call, code: "// old(1)\nvoid f() { keep(\"é old(1)\"); old(1); }\n"}
cpp: *c
cs: {grammar: *method}
css:
  grammar:
    code: "/* color: red; */\na { content: 'color: red'; color: red; }\n"
    broken: "a { ) "
    match: "color: $A;"
    rewrite: "fill: $A;"
    found: "color: red"
    written: "fill: red"
dart: *c
ex:
  grammar: {<<: *call, code: "# old(1)\nkeep(\"é old(1)\", old(1))\n"}
hs:
  grammar: {<<: *command, code: "-- old 1\na = \"é old 1\"\nb = old 1\n", broken: "a = ("}
tf:
  grammar: {<<: *call, code: "# old(1)\na = keep(\"é old(1)\", old(1))\n"}
html:
  grammar:
    code: "<!-- <b>a</b> -->\n<p title=\"é\"><b>a</b></p>\n"
    broken: "<p <"
    match: <b>$A</b>
    rewrite: <strong>$A</strong>
    found: <b>a</b>
    written: <strong>a</strong>
kt:
  grammar: {<<: *call, code: "// old(1)\nfun f() {\n    keep(\"é old(1)\", old(1))\n}\n"}
lua:
  grammar: {<<: *call, code: "-- old(1)\nkeep('é old(1)', old(1))\n"}
md:
  grammar: {code: "```\n***\n```\n\n***\n\né\n", match: "***", rewrite: "___", found: "***", written: "___"}
nix:
  grammar: {<<: *command, code: "# old 1\n{ a = \"é old 1\"; b = old 1; }\n", broken: "{ a ="}
php:
  grammar: {<<: *call, code: "<?php\n// old(1)\n$a = keep('é old(1)', old(1));\n", broken: "<?php keep(("}
rb:
  grammar: {<<: *call, code: "# old(1)\nkeep('é old(1)', old(1))\n"}
scala:
  grammar: {<<: *call, code: "// old(1)\nval a = keep(\"é old(1)\", old(1))\n"}
sol:
  grammar: {<<: *call, code: "// old(1)\ncontract A { function f() public { keep(\"old(1)\", old(1)); } }\n"}
swift:
  grammar: {<<: *call, code: "// old(1)\nlet a = keep(\"é old(1)\", old(1))\n"}
zig:
  grammar: {<<: *call, code: "// old(1)\nconst a = keep(\"é old(1)\", old(1));\n"}
