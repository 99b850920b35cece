- forbid: /console\.log\(/
  fix: {strategy: remove_pattern}
  src/a.ts:
    last on its line: ["save(); console.log(1);\n", "save();\n"]
    between two on a line: ["a(); console.log(1); b();\n", "a(); b();\n"]
    two on a line: ["console.log(1); console.log(2);\ngo()\n", "go()\n"]
    keeps a trailing comment: ["go()\nconsole.log(1) // why\n", "go()\n// why\n"]
    keeps blank lines: ["a()\n\nconsole.log(1)\n\nb()\n", "a()\n\n\nb()\n"]
    only statement of a file: ["console.log(1)\n", ""]
    no final line end: ["go()\nconsole.log(1)", "go()"]
    CRLF and BOM: ["\uFEFFconsole.log(1)\r\ngo('é😀')\r\n\tconsole.log(\r\n2)\r\n", "\uFEFFgo('é😀')\r\n"]
    emptied function: ["function f() {\n  console.log(1)\n}\n", "function f() {\n}\n"]
    emptied block on one line: ["if (a) { console.log(1) }\n", "if (a) { }\n"]
    neighbours would join at a bracket: ["const a = b\nconsole.log(a);\n[1].forEach(f)\n", "const a = b\n;[1].forEach(f)\n"]
    neighbours would join at a parenthesis: ["a()\nconsole.log(1);\n(b || c).run()\n", "a()\n;(b || c).run()\n"]
    neighbours would join at a template: ["let a = b\nconsole.log(1);\n`x`.trim()\n", "let a = b\n;`x`.trim()\n"]
    neighbours would join after a cast: ["let a = b as T\nconsole.log(1);\n[1].map(f)\n", "let a = b as T\n;[1].map(f)\n"]
    neighbours would join after a type: ["type A = B\nconsole.log(1);\n[1].map(f)\n", "type A = B\n;[1].map(f)\n"]
    neighbours would join after a braceless if: ["if (a) b()\nconsole.log(1);\n[1].map(f)\n", "if (a) b()\n;[1].map(f)\n"]
    a guard stays: ["a()\nconsole.log(1)\n;[1].map(f)\n", "a()\n;[1].map(f)\n"]
    a guard before the match: ["a()\n;console.log(1)\nb()\n", "a()\n;\nb()\n"]
    an open neighbour on the line above: ["a()\nconsole.log(1); b()\n", "a()\nb()\n"]
    braceless if with else: ["if (a) console.log(1); else b();\n", "if (a) {} else b();\n"]
    braceless else: ["if (a) b()\nelse console.log(1)\nc()\n", "if (a) b()\nelse {}\nc()\n"]
    braceless body on its own line: ["if (a)\n  console.log(1);\nb();\n", "if (a)\n  {}\nb();\n"]
    loop bodies: ["for (const a of b) console.log(a)\nwhile (c()) console.log(1);\ndo console.log(2); while (d)\n", "for (const a of b) {}\nwhile (c()) {}\ndo {} while (d)\n"]
    label: ["x: console.log(1)\nb()\n", "x: {}\nb()\n"]
    switch case: ["switch (a) {\n  case 1:\n    console.log(1)\n    break\n  default: console.log(2)\n}\n", "switch (a) {\n  case 1:\n    break\n  default:\n}\n"]
    case whose only statement goes: ["switch (a) {\n  case f(1):\n    console.log(1);\n  case 2:\n    b();\n}\n", "switch (a) {\n  case f(1):\n  case 2:\n    b();\n}\n"]
    as a case's value: ["switch (a) {\n  case console.log(1):\n    b()\n}\n", escalated, value-used, value is used]
    arrow body: ["p.catch((e) => console.log(e))\n", "p.catch((e) => {})\n"]
    arrow body in parentheses: ["p.catch((e) => (console.log(e)))\n", "p.catch((e) => {})\n"]
    arrow body with an effect: ["p.then(() => console.log(save()))\n", suggested, lost-effect, "p.then(() => {})\n"]
    returned: ["function f() { return console.log(1) }\n", escalated, value-used, value is used]
    behind and: ["debug && console.log(1)\n", escalated, value-used, value is used]
    before or: ["xs.map((x) => console.log(x) || x)\n", escalated, value-used, value is used]
    in a ternary: ["a ? console.log(1) : b()\n", escalated, value-used, value is used]
    in a sequence: ["console.log(1), save()\n", escalated, value-used, value is used]
    as an argument: ["f(console.log(1))\n", escalated, value-used, value is used]
    in a template: ["t = `${console.log(1)}`\n", escalated, value-used, value is used]
    as a condition: ["if (console.log(1)) b()\n", escalated, value-used, value is used]
    as a while condition: ["while (console.log(1)) b()\n", escalated, value-used, value is used]
    in a for header: ["for (console.log(1); a; b++) c()\n", escalated, value-used, value is used]
    in a for condition: ["for (;console.log(1);) c()\n", escalated, value-used, value is used]
    as a field's value: ["class A {\n  a = console.log(1)\n}\n", escalated, value-used, value is used]
    as a default export: ["export default console.log(1)\n", escalated, value-used, value is used]
    chained on: ["console.log(1).then(f)\n", escalated, value-used, value is used]
    nested in itself: ["console.log(console.log(1))\ngo()\n", suggested, lost-effect, "go()\n"]
    pure builtins: ["console.log(JSON.stringify(a), a.b[0], `${Date.now()}`, String(a), typeof a, -a, new Date())\ngo()\n", "go()\n"]
    spread: ["console.log(...args,)\ngo()\n", "go()\n"]
    increment: ["console.log(i++)\n", suggested, lost-effect, ""]
    assignment: ["console.log(a = 1)\n", suggested, lost-effect, ""]
    delete: ["console.log(delete a.b)\n", suggested, lost-effect, ""]
    yield: ["function* f() { console.log(yield 1); }\n", suggested, lost-effect, "function* f() { }\n"]
    a call in a template: ["console.log(`${queue.pop()}`)\n", suggested, lost-effect, ""]
    a tagged template: ["console.log(sql`drop`)\n", suggested, lost-effect, ""]
    a constructor: ["console.log(new Order())\n", suggested, lost-effect, ""]
    an optional call: ["console.log(a?.())\n", suggested, lost-effect, ""]
    a pure call on an impure one: ["console.log(next().toString())\n", suggested, lost-effect, ""]
    a pure name that the file declares: ["function String() { n++ }\nconsole.log(String())\n", suggested, lost-effect, "function String() { n++ }\n"]
    a pure name that is imported: ["import { parseInt } from './x'\nconsole.log(parseInt(a))\n", suggested, lost-effect, "import { parseInt } from './x'\n"]
    a pure builtin given a function: ["console.log(JSON.stringify(a, () => n++))\n", suggested, lost-effect, ""]
    in a template's text: ["t = `console.log(1)`\n", escalated, false-match, inside a string]
    in a regex: ["t = /console.log(1)/\n", escalated, false-match, inside a string]
    commented out: ["// console.log(1)\ngo()\n", "go()\n"]
    commented out after code: ["go() // console.log(1)\n", "go()\n"]
    in a documentation comment: ["/**\n * Adds.\n * console.log(add(1))\n */\ngo()\n", suggested, lost-comment, "go()\n"]
    in a block comment that says more: ["/*\n Adds two numbers.\n console.log(add(1))\n*/\ngo()\n", suggested, lost-comment, "go()\n"]
    one match in a string holds the file back: ["console.log(1)\nt = 'console.log(1)'\n", escalated, false-match, inside a string]
    end of a longer name: ["myconsole.log(1)\n", escalated, false-match, part of a longer name]
    another object's member: ["job.console.log(1)\n", escalated, false-match, another object]
    through window: ["window.console.log(1)\ngo()\n", "go()\n"]
    shadowed: ["function f(console) { console.log(1) }\n", escalated, shadowed-name, the file's own]
    before a string that would become a directive: ["function f() {\n  console.log(1)\n  'use strict'\n}\n", escalated, changed-structure, directive]
    a comment above it stays: ["// eslint-disable-next-line no-console\nconsole.log(1)\ngo()\n", "// eslint-disable-next-line no-console\ngo()\n"]
    below a ts-expect-error: ["// @ts-expect-error\nconsole.log(a.b)\ngo()\n", suggested, moved-pragma, "// @ts-expect-error\ngo()\n"]
    an ignored line stays: ["console.log(1) // healbot: ignore RULE-001\n\nconsole.log(2)\n", "console.log(1) // healbot: ignore RULE-001\n\n"]
    a file that does not parse: ["console.log(1)\nconst a = (1;\n", escalated, unparsed-file, does not parse]
  src/a.tsx:
    handler: ["x = <a onClick={() => console.log(1)} />\n", "x = <a onClick={() => {}} />\n"]
    in markup: ["x = <a>{console.log(1)}</a>\n", escalated, value-used, value is used]
    in markup's text: ["x = <a>console.log(1)</a>\n", escalated, false-match, inside a string]
    comment in markup: ["x = (\n  <a>\n    {/* console.log(1) */}\n    b\n  </a>\n)\n", "x = (\n  <a>\n    b\n  </a>\n)\n"]
  src/a.vue:
    in a script: ["<script>\nconsole.log(1)\n</script>\n", "<script>\n</script>\n"]
- forbid: /console\.(log|debug)\b/
  fix: {strategy: remove_pattern}
  src/a.js:
    the callee alone: ["console.debug(1)\ngo()\n", "go()\n"]
    an optional call: ["console.log?.(1)\ngo()\n", "go()\n"]
    a reference: ["p.catch(console.log)\n", escalated, value-used, value is used]
    a reference as an arrow's body: ["const f = () => console.log\n", escalated, value-used, value is used]
    through apply: ["console.log.apply(console, a)\ngo()\n", "go()\n"]
- forbid: /console\.log\(.*\);?/
  fix: {strategy: remove_pattern}
  src/a.js:
    a greedy match spares the next statement: ["console.log(1); save(2);\n", "save(2);\n"]
    a greedy match spares a brace: ["xs.forEach((x) => { console.log(x) });\n", "xs.forEach((x) => { });\n"]
    a greedy match hides no effect: ["console.log(save());\n", suggested, lost-effect, ""]
    a greedy match spares else: ["if (a) console.log(1); else b();\n", "if (a) {} else b();\n"]
    a greedy match in an arrow: ["p.catch((e) => console.log(e));\n", "p.catch((e) => {});\n"]
- forbid: /^\s*console\.log\(/m
  fix: {strategy: remove_pattern}
  src/a.js:
    a match that starts with blank lines: ["a()\n\n  console.log(1)\nb()\n", "a()\n\nb()\n"]
- forbid: /(^|[^.\w])alert\(/
  fix: {strategy: remove_pattern}
  src/a.js:
    a match that starts with the sign before it: ["a();alert(1);\nif (b) {alert(2)}\n", "a();\nif (b) {}\n"]
- forbid: /\bdebugger\b/
  fix: {strategy: remove_pattern}
  src/a.js:
    statement: ["function f() {\n\tdebugger;\n\tgo()\n}\n", "function f() {\n\tgo()\n}\n"]
    braceless: ["if (a) debugger\ngo()\n", "if (a) {}\ngo()\n"]
    a member of that name: ["chrome.debugger.attach(a)\n", escalated, false-match]
    a key of that name: ["f({ debugger: a })\n", "f({ })\n"]
- forbid: /eval\(/
  fix: {strategy: remove_pattern}
  src/a.js:
    an arrow that returns it: ["const f = (c) => eval(c)\n", escalated, value-used, value is used]
    a method of that name: ["redis.eval(a)\n", escalated, false-match]
    awaited: ["await eval(a)\ngo()\n", "go()\n"]
- forbid: /\.(only|skip)\b/
  fix: {strategy: remove_pattern}
  src/a.test.ts:
    describe and test: ["describe.only('a', () => {\n  test.skip('b', f)\n})\n", "describe('a', () => {\n  test('b', f)\n})\n"]
    before each: ["it.only.each([1])('a', f)\n", "it.each([1])('a', f)\n"]
    after a member: ["test.describe.only('a', f)\n", "test.describe('a', f)\n"]
    on a line of its own: ["it\n  .only('a', f)\n", "it('a', f)\n"]
    with a title alone: ["it.only('a')\n", "it('a')\n"]
    a query's method: ["rows = query.skip(10)\n", escalated, false-match]
    a conditional skip: ["test.skip(isMobile, 'Not on phones')\n", escalated, false-match, not a modifier]
    mocha's skip: ["it('a', function () { this.skip() })\n", escalated, false-match, not a modifier]
    a plain property: ["if (options.only) go()\n", escalated, false-match, not a modifier]
- forbid: /\b(it|describe)\.only\(/
  fix: {strategy: remove_pattern}
  src/a.test.ts:
    a match that spells the owner keeps the test: ["it.only('a', () => {\n  go()\n})\n", "it('a', () => {\n  go()\n})\n"]
- forbid: /\.(debug|lean)\(/
  fix: {strategy: remove_pattern}
  src/a.ts:
    a call on a name is the statement: ["log.debug('a')\nthis.log.debug(1)\ngo()\n", "go()\n"]
    a link of a chain: ["await find(a).lean().exec()\n", "await find(a).exec()\n"]
    the last link: ["find(a).lean()\n", "find(a)\n"]
    a link on its own line: ["x = find(a)\n  .lean()\n  .exec()\n", "x = find(a)\n  .exec()\n"]
    a link below a comment: ["x = find(a) // All of them.\n  .lean()\n  .exec()\n", suggested, lost-comment, "x = find(a)\n  .exec()\n"]
    a used value: ["x = log.debug(1)\n", escalated, value-used, value is used]
- forbid: /\.toFixed\(2\)|\.length\b/
  fix: {strategy: remove_pattern}
  src/a.ts:
    a suffix that gives the value: ["show(total.toFixed(2))\n", escalated, value-used, "value is used"]
- forbid: /\/\/\s*@ts-ignore|TODO|eslint-disable/
  fix: {strategy: remove_pattern}
  src/a.ts:
    a comment's line: ["a()\n  // @ts-ignore\nb()\n", "a()\nb()\n"]
    a comment inside a call: ["f(a, /* TODO */ b)\n", "f(a, b)\n"]
    a comment between words: ["x = typeof/* TODO */a\n", escalated, changed-structure, "code around it"]
    a comment that holds the line break: ["function f() { return /* TODO\n*/ b() }\n", escalated, changed-structure]
    a comment in a list: ["x = [\n  1, // TODO\n  2,\n]\n", "x = [\n  1,\n  2,\n]\n"]
    CRLF after a comment: ["a() // TODO\r\nb()\r\n", "a()\r\nb()\r\n"]
    a name with the word: ["const TODO = 1\nf(TODO)\n", escalated, value-used]
    a string that is the word: ["f('TODO')\n", escalated, false-match, inside a string]
- forbid: /autoFocus|data-test=|style=\{\{/
  fix: {strategy: remove_pattern}
  src/a.jsx:
    bare attribute: ["x = <input autoFocus name=\"a\" />\n", "x = <input name=\"a\" />\n"]
    last attribute: ["x = <a id=\"a\" data-test=\"b\">c</a>\n", "x = <a id=\"a\">c</a>\n"]
    only attribute: ["x = <input autoFocus/>\n", "x = <input/>\n"]
    two in a row: ["x = <input autoFocus data-test=\"b\">c</input>\n", "x = <input>c</input>\n"]
    on its own line: ["x = <a\n  style={{\n    a: 1,\n  }}\n  id=\"a\"\n/>\n", "x = <a\n  id=\"a\"\n/>\n"]
    with an effect: ["x = <a data-test={next()} />\n", suggested, lost-effect, "x = <a />\n"]
    a parameter of that name: ["const A = ({ autoFocus }) => <a b={autoFocus} />\n", escalated, value-used]
- forbid: /rejectUnauthorized:\s*false/
  fix: {strategy: remove_pattern}
  src/a.js:
    first property: ["f({ rejectUnauthorized: false, a })\n", "f({ a })\n"]
    last property: ["f({ a, rejectUnauthorized: false })\n", "f({ a })\n"]
    property on its own line: ["f({\n  a,\n  rejectUnauthorized: false,\n})\n", "f({\n  a,\n})\n"]
- forbid: /import .* from 'left-pad'|(export )?const debug =/
  fix: {strategy: remove_pattern}
  src/a.ts:
    an unused import: ["import pad from 'left-pad'\ngo()\n", "go()\n"]
    a used import: ["import pad from 'left-pad'\npad(1)\n", escalated, lost-declaration]
    an import used in a shorthand: ["import pad from 'left-pad'\nexport default { pad }\n", escalated, lost-declaration]
    a used variable: ["const debug = true\nif (debug) go()\n", escalated, lost-declaration]
    an exported variable: ["export const debug = true\n", escalated, changed-export]
- forbid: /\bprint\(|breakpoint\(\)|pdb\.set_trace\(\)|import pdb/
  fix: {strategy: remove_pattern}
  src/a.py:
    every statement of a suite: ["def f():\n    print(1)\n    print(2)\ngo()\n", "def f():\n    pass\ngo()\n"]
    a suite on the same line: ["if a: print(1)\nelse: print(2); print(3)\n", "if a: pass\nelse: pass\n"]
    a suite with a comment: ["try:\n    a()\nexcept E:\n    # Why.\n    print(1)\n", "try:\n    a()\nexcept E:\n    # Why.\n    pass\n"]
    a docstring is a body: ["def f():\n    \"\"\"Doc.\"\"\"\n    print(1)\n", "def f():\n    \"\"\"Doc.\"\"\"\n"]
    semicolons: ["a(); print(1); b()\nprint(2); c()\nd(); print(3)\n", "a(); b()\nc()\nd()\n"]
    a final semicolon: ["if a:\n    print(1);\nprint(2);\nb()\n", "if a:\n    pass;\nb()\n"]
    an import and its use: ["def f():\n    import pdb; pdb.set_trace()\n    go()\n", "def f():\n    go()\n"]
    an import of several: ["import pdb, os\nos.getcwd()\n", escalated, lost-declaration]
    tabs and CRLF: ["for a in b:\r\n\tprint(\r\n\t\ta,\r\n\t)\r\ngo()\r\n", "for a in b:\r\n\tpass\r\ngo()\r\n"]
    a match arm: ["match a:\n    case 1:\n        print(1)\n    case _:\n        b()\n", "match a:\n    case 1:\n        pass\n    case _:\n        b()\n"]
    an f-string: ["print(f'{a!r} é {len(b)}', file=sys.stderr)\ngo()\n", "go()\n"]
    a call in an f-string: ["print(f'{q.pop()}')\n", suggested, lost-effect, ""]
    a walrus: ["print(a := 1)\n", suggested, lost-effect, ""]
    a thread's join: ["print(thread.join())\n", suggested, lost-effect, ""]
    a lambda: ["f = lambda: print(1)\n", escalated, value-used, value is used]
    a comprehension: ["[print(a) for a in b]\n", escalated, value-used, value is used]
    in a tuple: ["print(1), save()\n", escalated, value-used, value is used]
    as a condition: ["if print(1):\n    go()\n", escalated, value-used, value is used]
    in an assert: ["assert print(1)\n", escalated, value-used, value is used]
    in a with: ["with print(1):\n    go()\n", escalated, value-used, value is used]
    as a loop's source: ["for a in print(1):\n    go()\n", escalated, value-used, value is used]
    in a docstring: ["def f():\n    \"\"\">>> print(1)\"\"\"\n", escalated, false-match, inside a string]
    a method's definition: ["class A:\n    def print(self):\n        return 1\n", escalated, false-match]
    another object's method: ["console.print(table)\n", escalated, false-match, another object]
    before a string: ["def f():\n    print(1)\n    'text'\n", escalated, changed-structure, docstring]
    a continued line: ["a = 1; \\\n  print(1)\nb()\n", "a = 1\nb()\n"]
- forbid: /@pytest\.mark\.skip|verify=False|# type. ignore/
  fix: {strategy: remove_pattern}
  src/a.py:
    a decorator: ["@pytest.mark.skip(reason='a')\n@other\ndef test(): pass\n", "@other\ndef test(): pass\n"]
    the only decorator: ["class A:\n    @pytest.mark.skip\n    def test(self): pass\n", "class A:\n    def test(self): pass\n"]
    a keyword argument: ["r = get(url, verify=False)\n", "r = get(url)\n"]
    a parameter's default: ["def get(url, verify=False):\n    return verify\n", escalated, value-used]
    a trailing comment: ["a = b  # type: ignore\n", "a = b\n"]
- forbid: /fmt\.Print(ln|f)\(/
  fix: {strategy: remove_pattern}
  src/a.go:
    takes the import that would stop the build: ["package a\n\nimport \"fmt\"\n\nfunc f() {\n\tfmt.Println(1)\n\tg()\n}\n", "package a\n\nfunc f() {\n\tg()\n}\n"]
    takes it from a group: ["package a\n\nimport (\n\t\"fmt\"\n\t\"os\"\n)\n\nfunc f() {\n\tfmt.Println(1)\n\tos.Exit(1)\n}\n", "package a\n\nimport (\n\t\"os\"\n)\n\nfunc f() {\n\tos.Exit(1)\n}\n"]
    keeps an import in use: ["package a\n\nimport \"fmt\"\n\nfunc f() error {\n\tfmt.Println(1)\n\treturn fmt.Errorf(\"a\")\n}\n", "package a\n\nimport \"fmt\"\n\nfunc f() error {\n\treturn fmt.Errorf(\"a\")\n}\n"]
    a variable would be unused: ["package a\n\nfunc f() {\n\ta := g()\n\tfmt.Println(a)\n}\n", escalated, unused-variable, left unused]
    a loop variable would be unused: ["package a\n\nfunc f() {\n\tfor _, a := range b {\n\t\tfmt.Println(a)\n\t}\n}\n", escalated, unused-variable, left unused]
    a variable that is only counted up: ["package a\n\nfunc f() {\n\ta := 0\n\ta = 2\n\tfmt.Println(a)\n}\n", escalated, unused-variable, left unused]
    a type switch's variable: ["package a\n\nfunc f(b any) {\n\tswitch a := b.(type) {\n\tcase int:\n\t\tfmt.Println(a)\n\t}\n}\n", escalated, unused-variable, left unused]
    a parameter may be unused: ["package a\n\nfunc f(a int) {\n\tfmt.Println(a)\n}\n", "package a\n\nfunc f(a int) {\n}\n"]
    deferred: ["package a\n\nfunc f() {\n\tdefer fmt.Println(1)\n\tg()\n}\n", "package a\n\nfunc f() {\n\tg()\n}\n"]
    its results are taken: ["package a\n\nfunc f() {\n\tn, _ := fmt.Println(1)\n\tg(n)\n}\n", escalated, value-used, value is used]
    a receive: ["package a\n\nfunc f() {\n\tfmt.Println(<-c)\n}\n", suggested, lost-effect, "package a\n\nfunc f() {\n}\n"]
    in an if's header: ["package a\n\nfunc f() {\n\tif fmt.Println(1); a {\n\t}\n}\n", escalated, changed-structure]
    a case's body: ["package a\n\nfunc f() {\n\tswitch a {\n\tcase 1:\n\t\tfmt.Println(1)\n\tdefault:\n\t\tg()\n\t}\n}\n", "package a\n\nfunc f() {\n\tswitch a {\n\tcase 1:\n\tdefault:\n\t\tg()\n\t}\n}\n"]
    with semicolons: ["package a\n\nfunc f() { fmt.Println(1); g() }\n", "package a\n\nfunc f() { g() }\n"]
- forbid: /\b(println|dbg)!/
  fix: {strategy: remove_pattern}
  src/a.rs:
    statement: ["fn f() {\n    println!(\"{} {:?}\", a, b.len());\n    dbg!(&a);\n    g();\n}\n", "fn f() {\n    g();\n}\n"]
    a tail that gives nothing: ["fn f() {\n    g();\n    println!(\"a\")\n}\n", "fn f() {\n    g();\n}\n"]
    a tail that gives the value: ["fn f() -> u8 {\n    dbg!(1)\n}\n", escalated, value-used, value is used]
    a tail above a comment: ["fn f() -> u8 {\n    dbg!(1)\n    // Why.\n}\n", escalated, value-used, value is used]
    a bound value: ["fn f() {\n    let a = dbg!(1);\n}\n", escalated, value-used, value is used]
    a match arm: ["fn f() {\n    match a {\n        1 => println!(\"a\"),\n        _ => g(),\n    }\n}\n", "fn f() {\n    match a {\n        1 => {},\n        _ => g(),\n    }\n}\n"]
    a match arm's value: ["fn f() -> u8 {\n    match a {\n        _ => dbg!(1),\n    }\n}\n", escalated, value-used, value is used]
    a closure: ["fn f() {\n    a.for_each(|b| println!(\"{b}\"));\n}\n", "fn f() {\n    a.for_each(|b| {});\n}\n"]
    a call among its tokens: ["fn f() {\n    println!(\"{:?}\", a.pop());\n}\n", suggested, lost-effect, "fn f() {\n}\n"]
    a question mark among its tokens: ["fn f() {\n    println!(\"{}\", a?);\n}\n", suggested, lost-effect, "fn f() {\n}\n"]
    an await among its tokens: ["async fn f() {\n    println!(\"{}\", a.await);\n}\n", suggested, lost-effect, "async fn f() {\n}\n"]
    a macro among its tokens: ["fn f() {\n    println!(\"{:?}\", sql![a]);\n}\n", suggested, lost-effect, "fn f() {\n}\n"]
    an assignment among its tokens: ["fn f() {\n    dbg!(a += 1);\n}\n", suggested, lost-effect, "fn f() {\n}\n"]
    takes its own attribute: ["fn f() {\n    #[cfg(debug_assertions)]\n    println!(\"a\");\n    save();\n}\n", "fn f() {\n    save();\n}\n"]
    inside another macro: ["fn f() {\n    assert!(dbg!(a));\n}\n", escalated, value-used]
    by its path: ["fn f() {\n    std::println!(\"a\");\n    g();\n}\n", "fn f() {\n    g();\n}\n"]
- forbid: /#\[(ignore|allow\(dead_code\))\]|\.unwrap\(\)|todo!/
  fix: {strategy: remove_pattern}
  src/a.rs:
    an attribute: ["#[test]\n#[ignore]\nfn f() {}\n", "#[test]\nfn f() {}\n"]
    a suffix whose value is used: ["fn f() {\n    let a = g().unwrap();\n}\n", escalated, value-used, "value is used"]
    a tail that never returns: ["fn f() -> u8 {\n    todo!()\n}\n", escalated, value-used, value is used]
- forbid: /System\.out\.println\(|\.printStackTrace\(\)|@Disabled/
  fix: {strategy: remove_pattern}
  src/A.java:
    statement: ["class A {\n  void f() {\n    System.out.println(\"a\" + b);\n    g();\n  }\n}\n", "class A {\n  void f() {\n    g();\n  }\n}\n"]
    braceless: ["class A { void f() { if (a) System.out.println(1); else g(); } }\n", "class A { void f() { if (a) {} else g(); } }\n"]
    a lambda: ["class A { void f() { a.forEach(b -> System.out.println(b)); } }\n", "class A { void f() { a.forEach(b -> {}); } }\n"]
    a switch rule: ["class A { void f() { switch (a) { case 1 -> System.out.println(1); default -> g(); } } }\n", "class A { void f() { switch (a) { case 1 -> {} default -> g(); } } }\n"]
    a switch group: ["class A { void f() { switch (a) { case 1: System.out.println(1); break; } } }\n", "class A { void f() { switch (a) { case 1: break; } } }\n"]
    an effect: ["class A { void f() { System.out.println(it.next()); } }\n", suggested, lost-effect, "class A { void f() { } }\n"]
    a call on a name: ["class A { void f() { try { g(); } catch (E e) { e.printStackTrace(); } } }\n", "class A { void f() { try { g(); } catch (E e) { } } }\n"]
    a call on a call: ["class A { void f() { e.getCause().printStackTrace(); } }\n", "class A { void f() { e.getCause(); } }\n"]
    an annotation: ["class A {\n  @Test\n  @Disabled(\"a\")\n  void f() {}\n  @Disabled void g() {}\n}\n", "class A {\n  @Test\n  void f() {}\n  void g() {}\n}\n"]
    in a for's update: ["class A { void f() { for (;; System.out.println(1)) g(); } }\n", escalated, value-used, value is used]
- forbid: /"?debug"?:\s*true/
  fix: {strategy: remove_pattern}
  src/a.json:
    first key: ["{\n  \"debug\": true,\n  \"a\": 1\n}\n", "{\n  \"a\": 1\n}\n"]
    last key: ["{\n  \"a\": 1,\n  \"debug\": true\n}\n", "{\n  \"a\": 1\n}\n"]
  src/a.yml:
    a key: ["a:\n  debug: true\n  b: 1\n", "a:\n  b: 1\n"]
    a mapping's only key: ["a:\n  debug: true\nb: 1\n", escalated, value-used]
- forbid: /pdb\.set_trace\(\)/
  fix: {strategy: remove_pattern, drop_import: import pdb}
  src/a.py:
    drops an import in a function: ["def f():\n    import pdb; pdb.set_trace()\n    go()\nif a:\n    import pdb\n    pdb.set_trace()\n", "def f():\n    go()\nif a:\n    pass\n"]
    drops an import at the top: ["import os\nimport pdb\n\npdb.set_trace()\nos.sync()\n", "import os\n\nos.sync()\n"]
    keeps an import in use: ["def f():\n    import pdb; pdb.set_trace()\n    pdb.pm()\n", "def f():\n    import pdb\n    pdb.pm()\n"]
- forbid: /import pdb;\s*pdb\.set_trace\(\)/
  fix: {strategy: remove_pattern}
  src/a.py:
    two statements that the regex spells: ["import pdb; pdb.set_trace()\ngo()\n", "go()\n"]
- forbid: /logger\.debug\(/
  fix: {strategy: remove_pattern}
  src/a.ts:
    a match that starts after a dot: ["this.logger.debug(a)\nctx?.logger.debug(a)\ngo()\n", "go()\n"]
    after a call: ["app().logger.debug(a)\ngo()\n", suggested, lost-effect, "go()\n"]
  src/a.py:
    a match that starts after a dot: ["self.logger.debug(a)\ngo()\n", "go()\n"]
  src/A.java:
    a match that starts after a dot: ["class A { void f() { this.logger.debug(a); go(); } }\n", "class A { void f() { go(); } }\n"]
- forbid: /console\.log/
  fix: {strategy: remove_pattern}
  src/a.ts:
    a longer method name: ["console.logger(1)\n", escalated, false-match, longer name]
    an inner if keeps its else: ["if (a) if (b) console.log(1); else c()\n", "if (a) if (b) {} else c()\n"]
    both branches without semicolons: ["if (a) console.log(1)\nelse console.log(2)\n", "if (a) {}\nelse {}\n"]
    a braceless body before a guard: ["if (a) console.log(1)\n;[1].map(f)\n", "if (a) {}\n;[1].map(f)\n"]
    a braceless body with a comment: ["if (a) console.log(1) // Why.\nb()\n", "if (a) {} // Why.\nb()\n"]
    a bare return above: ["function f() {\n  if (a) return\n  console.log(1);\n  [1].map(g)\n}\n", "function f() {\n  if (a) return\n  ;[1].map(g)\n}\n"]
    a regex below: ["a = b\nconsole.log(1);\n/x/.test(c)\n", "a = b\n;/x/.test(c)\n"]
    an arrow above: ["a = () => {}\nconsole.log(1);\n(b)()\n", "a = () => {}\n;(b)()\n"]
    an import above: ["import a from 'a'\nconsole.log(1);\n(a)()\n", "import a from 'a'\n;(a)()\n"]
    a comment above an open line: ["a = b // Why.\nconsole.log(1);\n(c)()\n", "a = b // Why.\n;(c)()\n"]
    brackets in a string: ["console.log(')', \";\", `)${a}(`, /\\)/); go()\n", "go()\n"]
    void: ["void console.log(1)\n", escalated, value-used, value is used]
    in a static block and a getter: ["class A {\n  static { console.log(1) }\n  get a() { console.log(2); return 1 }\n}\n", "class A {\n  static { }\n  get a() { return 1 }\n}\n"]
    in a namespace: ["namespace A {\n  console.log(1)\n}\n", "namespace A {\n}\n"]
    an async arrow: ["f(async () => await console.log(1))\n", "f(async () => {})\n"]
    a function among the arguments: ["console.log(a.map((b) => b.c))\ngo()\n", suggested, lost-effect, "go()\n"]
    a dynamic import: ["console.log(import('a'))\ngo()\n", suggested, lost-effect, "go()\n"]
  src/a.jsx:
    an ampersand in the markup: ["console.log(1)\nx = <a href=\"?a=1&b=2\">Q & A</a>\n", "x = <a href=\"?a=1&b=2\">Q & A</a>\n"]
- forbid: /window\.DEBUG\s*=|throw new Error\('todo'\)/
  fix: {strategy: remove_pattern}
  src/a.js:
    an assignment: ["window.DEBUG = true\ngo()\n", "go()\n"]
    an assignment with an effect: ["window.DEBUG = start()\ngo()\n", suggested, lost-effect, "go()\n"]
    a comparison: ["if (window.DEBUG === 1) go()\n", escalated, value-used, value is used]
    a throw: ["throw new Error('todo')\ngo()\n", suggested, lost-effect, "go()\n"]
- forbid: /\bdebugger\b|\.only\b/
  fix: {strategy: remove_pattern}
  src/a.ts:
    a member that is read: ["const p = wc.\n  debugger\n", escalated, value-used]
    a table as a template: ["it.only.each`\na\n`('b', f)\n", "it.each`\na\n`('b', f)\n"]
    a title in a variable: ["describe.only(name, f)\n", "describe(name, f)\n"]
    a reference: ["const run = a ? it.only : it\n", escalated, false-match, not a modifier]
- forbid: /\bunsafe\b|#\[derive\(Debug\)\]/
  fix: {strategy: remove_pattern}
  src/a.rs:
    a function's modifier: ["unsafe fn f() { g() }\n", escalated, false-match]
    a block that does the work: ["fn f() { unsafe { g(); } h(); }\n", suggested, lost-effect, "fn f() { h(); }\n"]
- forbid: /\bexport default\b|\basync\b|\bas any\b/
  fix: {strategy: remove_pattern}
  src/a.ts:
    a keyword of a function in use: ["async function f() {}\nf()\n", escalated, false-match]
    a keyword of a method: ["class A { async f() { g() } }\n", escalated, false-match]
    a cast: ["f(a as any)\n", escalated, value-used, value is used]
    a cast in a statement: ["(a as any).save()\n", escalated, value-used, value is used]
