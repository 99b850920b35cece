# Text that the rule matches, and that is not what the rule or the fix means.
- forbid: /\bdebug\(/
  fix: {strategy: remove_pattern}
  src/a.js:
    a method with an import's name: ["import { debug } from 'kit'\njob.debug(a)\n", escalated, false-match, another object]
    a method, where nothing else has the name: ["job.debug(a)\ngo()\n", "go()\n"]
  src/a.py:
    the import, through its module: ["import kit\nfrom kit import debug\nkit.debug(a)\n", "import kit\nfrom kit import debug\n"]
  src/A.java:
    the value of a switch: ["class A { int f() { return switch (a) { default -> debug(a); }; } }\n", escalated, compile-error]
- forbid: /\bdebug\(/
  fix: {strategy: replace_with, find: '/debug\(\w+\);?/', replace: ""}
  src/a.js:
    a returned value: ["function f() { return debug(a); }\n", escalated, value-used]
  src/a.jsx:
    the text of an element: ["x = <code>debug(a)</code>\n", escalated, false-match]
  src/a.py:
    no empty tuple takes its place: ["f = lambda: debug(a)\n", escalated, changed-structure]
- forbid: /\bdebug\(/
  fix: {strategy: replace_with, find: debug(a), replace: ""}
  src/a.rs:
    its attribute would stay: ["fn f() {\n    #[cfg(test)]\n    debug(a);\n    go();\n}\n", escalated, changed-structure]
- forbid: /\bsquare\(/
  fix: {strategy: replace_with, find: '/square\((\w+)\)/', replace: $1 * $1}
  src/a.py:
    an operand would become a member: ["x = grid.square(a)\n", escalated, false-match, another object]
  src/a.rs:
    in a macro: ["fn f() { show(vec![9 / square(a)]); }\n", "fn f() { show(vec![9 / (a * a)]); }\n"]
    in stringify: ["fn f() { show(stringify!(square(a))); }\n", suggested, changed-structure, "fn f() { show(stringify!(a * a)); }\n"]
- forbid: /@traced\b/
  fix: {strategy: replace_with, find: "@traced", replace: ""}
  src/a.py:
    a matrix product: ["x = grid @traced\n", escalated, false-match, an operator]
    a line of a string: ["x = '''\n@traced\n'''\n", escalated, false-match, in a string]
- forbid: /\bold_total\b/
  fix: {strategy: replace_with, find: old_total, replace: new_total}
  files: {other/b.js: "import { Cart } from '../src/lib.js'\nnew Cart().old_total()\n"}
  src/lib.js:
    a method that another file calls: ["export class Cart { old_total() {} }\n", suggested, renamed, "export class Cart { new_total() {} }\n"]
  src/a.py:
    a keyword with the variable's name: ["def f():\n    old_total = 1\n    g(old_total=old_total)\n", suggested, renamed, "def f():\n    new_total = 1\n    g(new_total=new_total)\n"]
    the variable's name in a sentence: ["def f():\n    old_total = 1\n    g('the old_total is')\n", suggested, guessed, "def f():\n    new_total = 1\n    g('the new_total is')\n"]
- forbid: /result = (?!clean)/
  fix: {strategy: replace_with, find: '/result = (.+)/', replace: result = clean($1)}
  src/a.go:
    a call with two results: ["package a\n\nfunc f() {\n\tok, result = pair()\n}\n", escalated, changed-structure, several values]
  src/a.js:
    a comma after the value: ["result = a, b = 1\n", escalated, changed-structure]
