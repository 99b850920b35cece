- forbid: /Math\.pow\(/
  fix: {strategy: replace_with, match: "Math.pow($A, $B)", rewrite: "$A ** $B"}
  src/a.ts:
    nested on the left: ["x = Math.pow(Math.pow(a, 2), 3)\n", "x = (a ** 2) ** 3\n"]
    nested on the right: ["x = Math.pow(a, Math.pow(b, 3))\n", "x = a ** b ** 3\n"]
    a negative base: ["x = Math.pow(-a, -b)\n", "x = (-a) ** -b\n"]
    under a minus: ["x = -Math.pow(a, 2)\n", "x = -(a ** 2)\n"]
    under typeof and await: ["x = typeof Math.pow(a, 2) + await Math.pow(b, 2)\n", "x = typeof (a ** 2) + await (b ** 2)\n"]
    an awaited base: ["x = Math.pow(await a, 2)\n", "x = (await a) ** 2\n"]
    a ternary and a cast: ["x = Math.pow(a ? 1 : 2, b as number)\n", "x = (a ? 1 : 2) ** (b as number)\n"]
    already in parentheses: ["x = Math.pow((a + 1), 2) * (Math.pow(b, 2)).c\n", "x = (a + 1) ** 2 * (b ** 2).c\n"]
    before a non-null mark: ["x = Math.pow(a, 2)!\n", "x = (a ** 2)!\n"]
    opens a statement: ["a()\nMath.pow(b + 1, 2).toFixed()\n", "a()\n;((b + 1) ** 2).toFixed()\n"]
    opens a braceless body: ["if (a)\n  Math.pow(b, 2).toFixed()\n", "if (a)\n  (b ** 2).toFixed()\n"]
    directly after a keyword: ["function f() { return Math.pow(a + 1, 2) }\n", "function f() { return (a + 1) ** 2 }\n"]
    three lines shrink to one: ["x = Math.pow(\n  a,\n  2,\n); y = Math.pow(b, 3) + Math.pow('😀', 4)\n", "x = a ** 2; y = b ** 3 + '😀' ** 4\n"]
    a comment outside the captures: ["x = Math.pow(a, /* squared */ 2)\n", escalated, lost-comment, lose a comment]
    a line comment at the end: ["x = Math.pow(\n  a,\n  2 // squared\n)\n", escalated, lost-comment]
    a comment inside a capture: ["x = Math.pow(f(/* a */ 1), 2)\n", "x = f(/* a */ 1) ** 2\n"]
    a spread: ["x = Math.pow(...a, 2)\n", escalated, unfit-capture, spread]
    another count of arguments: ["x = Math.pow(a, 2, 3)\n", escalated, no-match, does not have the form]
    shadowed: ["import Math from './big'\nx = Math.pow(a, 2)\n", escalated, shadowed-name, built-in]
    in a string: ["x = 'Math.pow(a, 2)'\n", escalated, no-match, does not have the form]
    a capture that looks like a variable: ["x = Math.pow($B, $A)\n", "x = $B ** $A\n"]
    an ignored line: ["x = Math.pow(a, 2) // healbot: ignore RULE-001\n\ny = Math.pow(b, 2)\n", "x = Math.pow(a, 2) // healbot: ignore RULE-001\n\ny = b ** 2\n"]
  src/a.jsx:
    in markup: ["x = <a b={Math.pow(c, 2)}>é {Math.pow(d, 2)}</a>\n", "x = <a b={c ** 2}>é {d ** 2}</a>\n"]
- forbid: /\.indexOf\(.*\) !== -1/
  fix: {strategy: replace_with, match: "$A.indexOf($B) !== -1", rewrite: "$A.includes($B)"}
  src/a.ts:
    in a condition: ["if (a.b.indexOf(c) !== -1 && [1].indexOf(d) !== -1) go()\n", "if (a.b.includes(c) && [1].includes(d)) go()\n"]
    a receiver in parentheses: ["x = (a || b).indexOf(c) !== -1\n", "x = (a || b).includes(c)\n"]
    an optional call: ["x = a?.indexOf(c) !== -1\n", escalated, no-match, does not have the form]
    an optional receiver: ["x = a?.b.indexOf(c) !== -1\n", suggested, conditional-effect, "x = a?.b.includes(c)\n"]
    a second argument: ["x = a.indexOf(c, 2) !== -1\n", escalated, no-match, does not have the form]
    a chain over lines: ["x = a\n  .map(f)\n  .indexOf(c) !== -1\n", "x = a\n  .map(f)\n  .includes(c)\n"]
- forbid: /isMissing\(/
  fix: {strategy: replace_with, match: "isMissing($A)", rewrite: "$A === null || $A === undefined"}
  src/a.ts:
    under not: ["x = !isMissing(a)\n", "x = !(a === null || a === undefined)\n"]
    beside nullish: ["x = b ?? isMissing(a)\n", "x = b ?? (a === null || a === undefined)\n"]
    an effect would run twice: ["x = isMissing(next())\n", suggested, repeated-effect, "x = next() === null || next() === undefined\n"]
- forbid: /\bhas\(/
  fix: {strategy: replace_with, match: "has($A, $B)", rewrite: "$B in $A"}
  src/a.js:
    effects would swap: ["x = has(a(), b())\n", suggested, reordered-effect, "x = b() in a()\n"]
    an effect would pass a read: ["x = has(a[i], i++)\n", suggested, reordered-effect, "x = i++ in a[i]\n"]
  src/a.py:
    inside a comparison: ["x = has(a, b) == c\n", "x = (b in a) == c\n"]
    a keyword argument: ["x = has(a, key=b)\n", escalated, unfit-capture]
    a starred argument: ["x = has(a, *b)\n", escalated, unfit-capture, spread]
- forbid: /Object\.assign\(\{\}/
  fix: {strategy: replace_with, match: "Object.assign({}, $A)", rewrite: "{ ...$A }"}
  src/a.js:
    an object as a value: ["x = Object.assign({}, a || b)\n", "x = { ...a || b }\n"]
    an object as an arrow's body: ["f = (a) => Object.assign({}, a)\n", "f = (a) => ({ ...a })\n"]
    an object opens an arrow's body: ["f = (a) => Object.assign({}, a).b\n", "f = (a) => ({ ...a }).b\n"]
    an object opens a statement: ["go()\nObject.assign({}, a).b()\n", "go()\n;({ ...a }).b()\n"]
- forbid: /Array\.from\(/
  fix: {strategy: replace_with, match: "Array.from($A)", rewrite: "[...$A]"}
  src/a.js:
    would index the line above: ["const a = b\nArray.from(a).forEach(f)\n", "const a = b\n;[...a].forEach(f)\n"]
    below a closed line: ["const a = b;\nArray.from(a).forEach(f);\n", "const a = b;\n[...a].forEach(f);\n"]
    below a comment: ["const a = b\n// Why.\nArray.from(a).forEach(f)\n", "const a = b\n// Why.\n;[...a].forEach(f)\n"]
    below a function's value: ["const a = function () {}\nArray.from(a).forEach(f)\n", "const a = function () {}\n;[...a].forEach(f)\n"]
    below a block: ["if (a) {}\nArray.from(a).forEach(f)\n", "if (a) {}\n[...a].forEach(f)\n"]
    below an increment: ["i++\nArray.from(a).forEach(f)\n", "i++\n;[...a].forEach(f)\n"]
- forbid: /negate\(|toText\(|unwrap\(/
  fix: {strategy: replace_with, match: "negate($A)", rewrite: "-$A"}
  src/a.js:
    two signs would fuse: ["x = negate(-a)\n", "x = -(-a)\n"]
    two signs would fuse outside: ["x = b-negate(a)\n", "x = b-(-a)\n"]
- forbid: /\bString\(/
  fix: {strategy: replace_with, match: "String($A)", rewrite: "$A.toString()"}
  src/a.js:
    a number as receiver: ["x = String(1) + String(1.5) + String(new A) + String(() => 1)\n", "x = (1).toString() + 1.5.toString() + (new A).toString() + (() => 1).toString()\n"]
- forbid: /identity\(/
  fix: {strategy: replace_with, match: "identity($A)", rewrite: "$A"}
  src/a.js:
    a capture alone: ["x = identity(a + b) * identity(c)\n", "x = (a + b) * c\n"]
    a capture from the next line after return: ["function f() {\n  return identity(\n    a\n  )\n}\n", "function f() {\n  return a\n}\n"]
    a call as what new takes: ["x = new (identity(f()))()\n", "x = new (f())()\n"]
  src/a.py:
    a capture over lines: ["x = identity(\n    a\n    + b\n)\n", "x = (a\n+ b)\n"]
    a generator: ["x = identity(a for a in b)\n", escalated, no-match, does not have the form]
- forbid: /\blog\(/
  fix: {strategy: replace_with, match: "log($$$ARGS)", rewrite: "logger.info(ctx, $$$ARGS)"}
  src/a.ts:
    many arguments: ["log(a, ...b)\n", "logger.info(ctx, a, ...b)\n"]
    no argument: ["log()\n", "logger.info(ctx)\n"]
    a comment among the arguments: ["log(a, /* b */ c)\n", "logger.info(ctx, a, /* b */ c)\n"]
    a line comment after the arguments: ["log(\n  a // b\n)\n", escalated, lost-comment, comment]
    type arguments: ["log(a); log<T>(a)\n", "logger.info(ctx, a); log<T>(a)\n"]
    a template keeps its lines: ["if (a) {\n  log(\n    `a\n    b`)\n}\n", "if (a) {\n  logger.info(ctx, `a\n    b`)\n}\n"]
    a callback keeps its lines: ["if (a) {\n  log(() => {\n    b()\n  })\n}\n", "if (a) {\n  logger.info(ctx, () => {\n    b()\n  })\n}\n"]
- forbid: /\bvar /
  fix: {strategy: replace_with, match: "var $A = $B", rewrite: "const $A = $B"}
  src/a.js:
    keeps the semicolon: ["var a = 1;\nvar b = 2\n", "const a = 1;\nconst b = 2\n"]
    a second declarator: ["var a = 1, b = 2\n", escalated, no-match, does not have the form]
    assigned again: ["var a = 1\na = 2\n", escalated, assigned-constant]
    declared twice: ["var a = 1\nvar a = 2\n", escalated, name-taken]
    used outside its block: ["if (b) { var a = 1 }\nf(a)\n", escalated, lost-declaration]
    under a braceless if: ["if (b) var a = 1\n", escalated, compile-error]
- forbid: /\bsave\(/
  fix: {strategy: replace_with, match: "save($A)", rewrite: "check($A)\nstore($A)\n"}
  src/a.py:
    two statements in a nested class: ["if a:\n    class B:\n        def f(self):\n            save(c)\n            go()\n", "if a:\n    class B:\n        def f(self):\n            check(c)\n            store(c)\n            go()\n"]
    tabs and CRLF: ["if a:\r\n\tsave(c)\r\n", "if a:\r\n\tcheck(c)\r\n\tstore(c)\r\n"]
    a suite on the same line: ["if a: save(c)\n", escalated, changed-structure, code around it]
    as a value: ["x = save(c)\n", escalated, changed-structure, code around it]
    returned: ["def f():\n    return save(c)\n", escalated, changed-structure, code around it]
  src/a.js:
    a braceless if: ["if (a)\n  save(c)\n", escalated, changed-structure, code around it]
    an arrow's body: ["f = () => save(c)\n", escalated, changed-structure, code around it]
- forbid: /open\(.*\)\.read\(\)/
  fix: {strategy: replace_with, match: "$X = open($P).read()", rewrite: "with open($P) as f:\n    $X = f.read()\n"}
  src/a.py:
    a block in a nested class: ["if a:\n    class B:\n        text = open(p).read()\n        n = 1\n", "if a:\n    class B:\n        with open(p) as f:\n            text = f.read()\n        n = 1\n"]
    a block in a file of tabs: ["if a:\n\ttext = open(p).read()\n", "if a:\n\twith open(p) as f:\n\t\ttext = f.read()\n"]
    a block in a file of two spaces: ["if a:\n  text = open(p).read()\n", "if a:\n  with open(p) as f:\n    text = f.read()\n"]
    a neighbour would enter the block: ["text = open(p).read(); go()\n", escalated, changed-structure, code around it]
    the new variable is taken: ["def g(f):\n    text = open(p).read()\n    return f(text)\n", escalated, name-taken, "`f`"]
- forbid: /\.has_key\(/
  fix: {strategy: replace_with, match: "$D.has_key($K)", rewrite: "$K in $D"}
  src/a.py:
    under not: ["if not d.has_key('é'): go()\n", "if not 'é' in d: go()\n"]
    a conditional key: ["x = d.has_key(a if b else c)\n", "x = (a if b else c) in d\n"]
    a key with or: ["x = d.has_key(a or b) + 1\n", "x = ((a or b) in d) + 1\n"]
    a comparison as the key: ["x = d.has_key(a < b)\n", "x = (a < b) in d\n"]
    in an f-string: ["x = f'{d.has_key(a)}'\n", "x = f'{a in d}'\n"]
- forbid: /\bpow\(/
  fix: {strategy: replace_with, match: "pow($A, $B)", rewrite: "$A ** $B"}
  src/a.py:
    signs: ["x = -pow(-a, -b)\n", "x = -(-a) ** -b\n"]
    nested: ["x = pow(pow(a, 2), 3)\n", "x = (a ** 2) ** 3\n"]
    awaited: ["x = await pow(a, 2)\n", "x = await (a ** 2)\n"]
    the file's own: ["from own import *\npow = max\nx = pow(a, 2)\n", escalated, shadowed-name]
- forbid: /errors\.New\(fmt/
  fix: {strategy: replace_with, match: "errors.New(fmt.Sprintf($$$A))", rewrite: "fmt.Errorf($$$A)"}
  src/a.go:
    drops the import that it leaves unused: ["package a\n\nimport (\n\t\"errors\"\n\t\"fmt\"\n)\n\nfunc f() error {\n\treturn errors.New(fmt.Sprintf(\"%d\", a...))\n}\n", "package a\n\nimport (\n\t\"fmt\"\n)\n\nfunc f() error {\n\treturn fmt.Errorf(\"%d\", a...)\n}\n"]
- forbid: /time\.Now\(\)\.Sub\(/
  fix: {strategy: replace_with, match: "time.Now().Sub($A)", rewrite: "time.Since($A)"}
  src/a.go:
    a call with one argument: ["package a\n\nimport \"time\"\n\nvar d = time.Now().Sub(t).Seconds()\n", "package a\n\nimport \"time\"\n\nvar d = time.Since(t).Seconds()\n"]
- forbid: /\.len\(\) == 0|try!/
  fix: {strategy: replace_with, match: "$A.len() == 0", rewrite: "$A.is_empty()"}
  src/a.rs:
    a tail: ["fn f() -> bool {\n    self.a.len() == 0\n}\n", "fn f() -> bool {\n    self.a.is_empty()\n}\n"]
    among a macro's tokens: ["fn f() {\n    assert!(a.len() == 0);\n}\n", "fn f() {\n    assert!(a.is_empty());\n}\n"]
    inside is_empty itself: ["impl A {\n    fn is_empty(&self) -> bool { self.len() == 0 }\n}\n", escalated, recursion, itself]
- forbid: /\.unwrap\(\)/
  fix: {strategy: replace_with, match: "$A.unwrap()", rewrite: "$A?"}
  src/a.rs:
    a chain: ["fn f() -> Result<u8> {\n    Ok(a().unwrap().b().unwrap())\n}\n", "fn f() -> Result<u8> {\n    Ok(a()?.b()?)\n}\n"]
    in a function that returns nothing: ["fn f() {\n    a().unwrap();\n}\n", escalated, compile-error]
- forbid: /\bsum\(/
  fix: {strategy: replace_with, match: "sum($A, $B)", rewrite: "$A + $B"}
  src/a.rs:
    a receiver and a reference: ["fn f() { g(sum(a, b).abs(), &sum(a, b - c)); }\n", "fn f() { g((a + b).abs(), &(a + (b - c))); }\n"]
  src/A.java:
    a cast and a ternary: ["class A { int x = (int) sum(a, b ? 1 : 2); }\n", "class A { int x = (int) (a + (b ? 1 : 2)); }\n"]
    a statement must stay one: ["class A { void f() { sum(a, b); } }\n", escalated, compile-error]
  src/a.go:
    binds tighter: ["package a\n\nvar x = sum(a, b) * 2\n", "package a\n\nvar x = (a + b) * 2\n"]
- forbid: /\.size\(\) == 0/
  fix: {strategy: replace_with, match: "$A.size() == 0", rewrite: "$A.isEmpty()"}
  src/A.java:
    in a lambda: ["class A { P p = a -> a.b().size() == 0; }\n", "class A { P p = a -> a.b().isEmpty(); }\n"]
- forbid: /<Old\b/
  fix: {strategy: replace_with, match: "<Old title={$A} />", rewrite: "<New label={$A} />"}
  src/a.tsx:
    an element: ["x = <p><Old title={a + 1} /></p>\n", "x = <p><New label={a + 1} /></p>\n"]
    an attribute more: ["x = <Old title={a} id=\"b\" />\n", escalated, no-match, does not have the form]
- forbid: /on\(/
  fix: {strategy: replace_with, match: "on('ready', $A)", rewrite: "ready($A)"}
  src/a.js:
    other quotes: ["on(\"ready\", f)\n", "ready(f)\n"]
- forbid: /== /
  fix: {strategy: replace_with, match: "$A == $A", rewrite: "!Number.isNaN($A)"}
  src/a.js:
    a variable twice: ["x = a.b == a.b\n", "x = !Number.isNaN(a.b)\n"]
- forbid: /\bold\(/
  fix: {strategy: replace_with, match: "old($A)", rewrite: "$A.map((x) => x * $A.length)"}
  src/a.js:
    a capture would be caught by a new parameter: ["y = old(x)\n", escalated, name-taken, "`x`"]
- forbid: /requests\.post\((?![^]*timeout)/
  fix: {strategy: replace_with, match: "requests.$M($$$ARGS)", rewrite: "requests.$M($$$ARGS, timeout=30)"}
  src/a.py:
    one argument a line: ["if a:\n    r = requests.post(\n        url,\n        data=d,\n    )\n", "if a:\n    r = requests.post(\n        url,\n        data=d,\n        timeout=30,\n    )\n"]
    a bracket on the last line: ["r = requests.post(\r\n    url,\r\n    data=d)\r\n", "r = requests.post(\r\n    url,\r\n    data=d,\r\n    timeout=30)\r\n"]
    arguments on one line of their own: ["r = requests.post(\n    url, data=d\n)\n", "r = requests.post(\n    url, data=d, timeout=30\n)\n"]
    aligned arguments: ["r = requests.post(url,\n                  data=d)\n", "r = requests.post(url,\n                  data=d, timeout=30)\n"]
    a generator: ["r = requests.post(a for a in b)\n", escalated, no-match]
- forbid: /try!/
  fix: {strategy: replace_with, match: "try!($$$A)", rewrite: "$$$A?"}
  src/a.rs:
    a macro named as a keyword: ["fn f() -> R { let a = try!(b.c(d)); }\n", "fn f() -> R { let a = b.c(d)?; }\n"]
    tokens keep their precedence: ["fn f() -> R { let a = try!(*b); }\n", "fn f() -> R { let a = (*b)?; }\n"]
- forbid: /\bassert\(/
  fix: {strategy: replace_with, match: "assert($A)", rewrite: "if (!$A) throw new Error()"}
  src/a.js:
    an expression becomes a statement: ["assert(a > 1);\nassert(b)\n", "if (!(a > 1)) throw new Error();\nif (!b) throw new Error()\n"]
    an else would change its if: ["if (a) assert(b); else c()\n", escalated, changed-structure, code around it]
    as a value: ["x = assert(b)\n", escalated, changed-structure]
- forbid: /\bget\(/
  fix: {strategy: replace_with, match: "get($A)", rewrite: "$A?.value"}
  src/a.ts:
    an optional chain would grow: ["x = get(a).b\n", "x = a?.value.b\n"]
    assigned through: ["get(a).b = 1\n", escalated, compile-error, does not allow]
- forbid: /assert\.equal/
  fix: {strategy: replace_with, match: "assert.equal($A, $B)", rewrite: "expect($A).toBe($B)"}
  src/a.js:
    three lines shrink before a second match: ["assert.equal(\n  a,\n  1); assert.equal('é', 2)\nassert.equal(c, 3)\n", "expect(a).toBe(1); expect('é').toBe(2)\nexpect(c).toBe(3)\n"]
    an object over lines keeps its place: ["it(() => {\n  assert.equal(a, {\n    b: 1,\n  })\n})\n", "it(() => {\n  expect(a).toBe({\n    b: 1,\n  })\n})\n"]
    a comment after the call: ["assert.equal(a, 1) // Why.\n", "expect(a).toBe(1) // Why.\n"]
- forbid: /\bdelete \w/
  fix: {strategy: replace_with, match: "delete $A[$B]", rewrite: "$A.delete($B)"}
  src/a.js:
    a comment after a statement with no semicolon: ["delete a[b] // Why.\n", "a.delete(b) // Why.\n"]
- forbid: /\bthrow '/
  fix: {strategy: replace_with, match: "throw $A", rewrite: "throw new Error($A)"}
  src/a.js:
    a comment after the statement: ["throw 'a' // Why.\n", "throw new Error('a') // Why.\n"]
    a braceless body keeps its semicolon: ["if (a) throw 'a'; else b()\n", "if (a) throw new Error('a'); else b()\n"]
- forbid: /== (None|True)/
  fix: {strategy: replace_with, match: "$A == None", rewrite: "$A is None"}
  src/a.py:
    a chained comparison: ["x = a < b == None\n", escalated, no-match, does not have the form]
- forbid: /\bneg\(/
  fix: {strategy: replace_with, match: "neg($A)", rewrite: "not $A"}
  src/a.py:
    inside arithmetic: ["x = 1 + neg(a or b)\n", "x = 1 + (not (a or b))\n"]
    on the right of a comparison: ["x = c == neg(a)\n", "x = c == (not a)\n"]
- forbid: /\bpick\(/
  fix: {strategy: replace_with, match: "pick($A, $B)", rewrite: "$A if $A else $B"}
  src/a.py:
    in a comprehension's condition: ["x = [c for c in d if pick(a, b)]\n", "x = [c for c in d if (a if a else b)]\n"]
    an effect becomes conditional: ["x = pick(a, b())\n", suggested, conditional-effect, "x = a if a else b()\n"]
- forbid: /\bmake_point\(/
  fix: {strategy: replace_with, match: "make_point($A)", rewrite: "Point { x: $A }"}
  src/a.rs:
    a struct in a condition: ["fn f() { if p == make_point(1) { g() } }\n", "fn f() { if p == (Point { x: 1 }) { g() } }\n"]
- forbid: /\bnewPoint\(/
  fix: {strategy: replace_with, match: "newPoint($A)", rewrite: "Point{$A}"}
  src/a.go:
    a struct in a condition: ["package a\n\nfunc f() {\n\tif p == newPoint(1) {\n\t}\n}\n", "package a\n\nfunc f() {\n\tif p == (Point{1}) {\n\t}\n}\n"]
- forbid: /\.equals\("/
  fix: {strategy: replace_with, match: "$A.equals($B)", rewrite: "$B.equals($A)"}
  src/A.java:
    operands swap: ["class A { boolean x = a.b.equals(\"c\" + d); }\n", "class A { boolean x = (\"c\" + d).equals(a.b); }\n"]
- forbid: /Math\.pow/
  fix: {strategy: replace_with, match: "Math.pow($A, 2)", rewrite: "$A * $A", unless: ["Math.pow(0, 2)"], constraints: {A: {regex: '^\w+$'}}}
  src/a.js:
    within the constraint: ["x = 1 / Math.pow(a, 2)\n", "x = 1 / (a * a)\n"]
    outside the constraint: ["x = Math.pow(a.b, 2)\n", escalated, no-match, does not have the form]
    an exception: ["x = Math.pow(0, 2)\n", escalated, no-match, does not have the form]
  src/a.kt:
    a grammar alone: ["x = Math.pow(a, 2)\n", suggested, unchecked-meaning, "x = a * a\n"]
- forbid: /\bsum\(|format/
  fix: {strategy: replace_with, match: "sum($A, $B)", rewrite: "$A + $B"}
  src/a.rs:
    inside and outside a macro: ["fn f() { g(sum(a, b)); assert_eq!(sum(a, b) * 2, c); }\n", "fn f() { g(a + b); assert_eq!((a + b) * 2, c); }\n"]
    a macro with a syntax of its own: ["fn f() { query!(sum(a, b)); }\n", escalated, no-match, does not have the form]
- forbid: /\bformat\b/
  fix: {strategy: replace_with, match: "format($A)", rewrite: "show($A)"}
  src/a.rs:
    a macro is no function of its name: ["fn f() { g(format!(\"a\")); }\n", escalated, no-match, does not have the form]
- forbid: /\bprint\(/
  fix: {strategy: replace_with, match: "print($A)", rewrite: "log.info($A)", needs: log}
  src/a.py:
    a name that the fix needs: ["log = get()\nprint(1)\n", "log = get()\nlog.info(1)\n"]
    a name that the file lacks: ["print(1)\n", escalated, undefined-name, "`log`, which is not defined"]
- forbid: /\.format\(/
  fix: {strategy: replace_with, match: "'$A{}$B'.format($C)", rewrite: "f'$A{$C}$B'"}
  src/a.py:
    parts of a string: ["x = 'no `{}`'.format(a)\n", "x = f'no `{a}`'\n"]
- forbid: /\badd\(/
  fix: {strategy: replace_with, match: "add($A, $B)", rewrite: "$A + $B"}
  src/a.ts:
    an arrow as an operand: ["x = add(a, () => 1)\n", "x = a + (() => 1)\n"]
    before a non-null mark: ["x = add(a, b)!\n", "x = (a + b)!\n"]
    casts: ["x = add(a as T, await b as U) as V\n", "x = ((a as T) + (await b as U)) as V\n"]
- forbid: /\bless\(/
  fix: {strategy: replace_with, match: "less($A, $B)", rewrite: "$A < $B"}
  src/a.ts:
    a comparison of comparisons: ["x = less(a, less(b, c))\n", "x = a < (b < c)\n"]
- forbid: /\bcall\(/
  fix: {strategy: replace_with, match: "call($A)", rewrite: "$A()"}
  src/a.ts:
    a cast as the callee: ["call(a as T)\n", "(a as T)()\n"]
- forbid: /assertTrue\(/
  fix: {strategy: replace_with, match: "assertTrue($A instanceof $B, $$$C)", rewrite: "assertInstanceOf($B.class, $A, $$$C)"}
  src/A.java:
    a rest that may be empty: ["class A { void f() { assertTrue(a instanceof B); assertTrue(a instanceof B, c); } }\n", "class A { void f() { assertInstanceOf(B.class, a); assertInstanceOf(B.class, a, c); } }\n"]
- forbid: /\bb\(/
  fix: {strategy: replace_with, match: 'b("$A")', rewrite: 'b"$A"'}
  src/a.py:
    parts of a string keep their quotes: ["x = b(\"it's\") + b('\"a\"')\n", "x = b\"it's\" + b'\"a\"'\n"]
- forbid: /\.owns\(/
  fix: {strategy: replace_with, match: "$A.owns($B)", rewrite: "hasOwn($A, $B)"}
  src/a.ts:
    a non-null receiver: ["x = a!.b!.owns(k)\n", "x = hasOwn(a!.b!, k)\n"]
    an awaited non-null receiver: ["x = await a!.owns(k)\n", "x = await hasOwn(a!, k)\n"]
    a negated non-null receiver: ["x = !a!.owns(k)\n", escalated, misparsed, operands]
    a non-null receiver after an operator: ["x = a && b!.c.owns(k)\n", escalated, misparsed, operands]
    such code inside a capture: ["x = a.owns(!b!.c)\n", "x = hasOwn(a, !b!.c)\n"]
    a negated receiver with type arguments: ["x = !f<T>(a).owns(k)\n", escalated, misparsed, operands]
    an awaited receiver with type arguments: ["x = await f<T>(a).owns(k)\n", escalated, misparsed, operands]
- forbid: / == /
  fix: {strategy: replace_with, match: "$A == $B", rewrite: "same($A, $B)"}
  src/a.ts:
    a non-null mark inside the right operand: ["x = a == b!.c\n", escalated, misparsed, operands]
- forbid: /\.iteritems\(/
  fix: {strategy: replace_with, match: "$A.iteritems()", rewrite: "items($A)"}
  src/a.py:
    a receiver after a star in a list: ["x = [*a.iteritems()]\n", escalated, misparsed, operands]
    a longer receiver after a star: ["x = [1, *a.b().c.iteritems()]\n", "x = [1, *items(a.b().c)]\n"]
- forbid: /typeof /
  fix: {strategy: replace_with, match: "typeof $A === $B", rewrite: "is($A, $B)"}
  src/a.js:
    a global that may be missing: ["f(typeof MathMLElement === 'function')\n", suggested, undefined-name, "f(is(MathMLElement, 'function'))\n"]
    a global of the platform: ["f(typeof fetch === 'function')\n", suggested, undefined-name, "f(is(fetch, 'function'))\n"]
    a name that is tested for being undefined: ["f(typeof jQuery === 'undefined')\n", suggested, undefined-name, "f(is(jQuery, 'undefined'))\n"]
    a declared name: ["let Base\nf(typeof Base === 'undefined')\n", "let Base\nf(is(Base, 'undefined'))\n"]
    a member of a global: ["f(typeof Array.from === 'function')\n", "f(is(Array.from, 'function'))\n"]
- forbid: /\.forEach\(/
  fix: {match: $A.forEach($B => $C), rewrite: for (const $B of $A) $C}
  src/a.js:
    a return would leave the function: ["function f() { a.forEach(b => { if (b) return; go(b) }) }\n", escalated, changed-structure, another function]
    a return in an inner function stays there: ["a.forEach(b => { go(() => { return b }) })\n", suggested, conditional-effect, "for (const b of a) { go(() => { return b }) }\n"]
    the loop's name is in what it runs over: ["node.children.forEach(node => { go(node) })\n", escalated, compile-error, does not allow]
- forbid: /\bwrapf\(/
  fix: {match: "wrapf($A, $$$B)", rewrite: "errorf($$$B, $A)"}
  src/a.go:
    a spread stays last: ["package p\n\nvar a = wrapf(e, f, args...)\n", escalated, compile-error, does not allow]
- forbid: /\.split\(/
  fix: {match: "$A, $B = $C.split($D, 1)", rewrite: "$A, _, $B = $C.partition($D)"}
  src/a.py:
    a blank name that is imported: ["from gettext import gettext as _\n\na, b = c.split('.', 1)\n\ndef f():\n    return _('Hi')\n", escalated, name-taken, already means]
