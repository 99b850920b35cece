- forbid: /console\.error\(/
  fix: {strategy: replace_with, find: console.error, replace: logger.error}
  src/a.ts:
    two on a line: ["console.error('é😀'); console.error(2)\n", "logger.error('é😀'); logger.error(2)\n"]
    nested: ["console.error(() => console.error(1))\n", "logger.error(() => logger.error(1))\n"]
    only where the rule matched: ["p.catch(console.error)\nconsole.error(1)\n", "p.catch(console.error)\nlogger.error(1)\n"]
    in a template's code: ["t = `${console.error(1)}`\n", "t = `${logger.error(1)}`\n"]
    mixed line ends: ["a()\r\nconsole.error(1)\nb()\r\n", "a()\r\nlogger.error(1)\nb()\r\n"]
    in a string: ["t = 'call console.error(1)'\n", escalated, false-match, in a string]
    in a comment: ["// console.error(1)\n", "// logger.error(1)\n"]
    end of a longer name: ["myconsole.error(1)\n", escalated, false-match, longer name]
    end of a name with a dollar: ["$console.error(1)\n", escalated, false-match, longer name]
    end of a name with an accent: ["éconsole.error(1)\n", escalated, false-match, longer name]
    another object's member: ["this.console.error(1)\n", escalated, false-match, another object]
    through window: ["window.console.error(1)\n", escalated, false-match, another object]
    shadowed: ["const f = ({ console }) => console.error(1)\n", escalated, shadowed-name, the file's own]
    the new name is a local of another kind: ["function f(logger: string) { console.error(logger) }\n", "function f(logger: string) { logger.error(logger) }\n"]
    inside the logger itself: ["export const logger = { error: (m) => console.error(m) }\n", escalated, recursion, itself]
- forbid: /localStorage/
  fix: {strategy: replace_with, find: localStorage, replace: safeStorage}
  src/a.ts:
    start of a longer name: ["const localStorageKey = 1\n", escalated, false-match, longer name]
    with an underscore: ["const localStorage_key = 1\n", escalated, false-match, longer name]
    a longer name holds the file back: ["localStorage.clear()\nf(localStorageKey)\n", escalated, false-match, longer name]
    a shorthand property: ["f({ localStorage })\n", suggested, renamed, "f({ safeStorage })\n"]
    a key: ["f({ localStorage: 1 })\n", escalated, false-match, another object]
- forbid: /\bvar\s/
  fix: {strategy: replace_with, find: var, replace: let}
  src/a.js:
    a keyword: ["var a = 1\nfor (var i = 0; i < a; i++) f(i)\n", "let a = 1\nfor (let i = 0; i < a; i++) f(i)\n"]
- forbid: /[^=!]==[^=]/
  fix: {strategy: replace_with, find: "==", replace: "==="}
  src/a.js:
    an operator: ["if (a == b && c === d) go()\n", "if (a === b && c === d) go()\n"]
    an operator in a string: ["t = 'a == b'\n", escalated, false-match, in a string]
- forbid: /\|\|/
  fix: {strategy: replace_with, find: "||", replace: "??"}
  src/a.ts:
    a plain operator: ["x = a || b\n", "x = a ?? b\n"]
    a chain of operators: ["x = a || b || c\n", "x = a ?? b ?? c\n"]
    operators that may not mix: ["x = a && b || c\n", escalated, changed-structure]
- forbid: /OLD_LIMIT/
  fix: {strategy: replace_with, find: OLD_LIMIT, replace: base + 1}
  src/a.ts:
    needs no parentheses: ["f(OLD_LIMIT)\n", "f(base + 1)\n"]
    binds tighter: ["x = OLD_LIMIT * 2\n", "x = (base + 1) * 2\n"]
    on the right of a minus: ["x = 2 - OLD_LIMIT\n", "x = 2 - (base + 1)\n"]
    opens a statement: ["a()\nOLD_LIMIT.toFixed()\n", "a()\n;(base + 1).toFixed()\n"]
  src/a.py:
    under a minus: ["x = -OLD_LIMIT\n", "x = -(base + 1)\n"]
  src/a.go:
    binds tighter: ["package a\n\nvar x = OLD_LIMIT * 2\n", "package a\n\nvar x = (base + 1) * 2\n"]
  src/a.rs:
    before a cast: ["fn f() -> u8 { OLD_LIMIT as u8 }\n", "fn f() -> u8 { (base + 1) as u8 }\n"]
    among a macro's tokens: ["fn f() { assert!(OLD_LIMIT * 2 > a); }\n", "fn f() { assert!((base + 1) * 2 > a); }\n"]
  src/A.java:
    after a cast: ["class A { long x = (long) OLD_LIMIT; }\n", "class A { long x = (long) (base + 1); }\n"]
- forbid: /readFileSync\(/
  fix: {strategy: replace_with, find: readFileSync(, replace: await readFile(}
  src/a.ts:
    await before a member: ["async function f() { return readFileSync(a).length }\n", "async function f() { return (await readFile(a)).length }\n"]
    await at the top of a module: ["export const a = readFileSync(b)\n", "export const a = await readFile(b)\n"]
    await in a function that is not async: ["function f() { return readFileSync(a) }\n", escalated, compile-error]
    await in an inner arrow: ["async function f() { return a.map((b) => readFileSync(b)) }\n", escalated, compile-error]
  src/a.py:
    await in a function that is not async: ["def f():\n    return readFileSync(a)\n", escalated, syntax-error]
- forbid: /new Buffer\(/
  fix: {strategy: replace_with, find: new Buffer(, replace: Buffer.from(}
  src/a.js:
    before a member: ["x = new Buffer(a).toString()\n", "x = Buffer.from(a).toString()\n"]
- forbid: /legacy\(\)/
  fix: {strategy: replace_with, find: legacy(), replace: "first(); second()"}
  src/a.js:
    two statements in a block: ["legacy();\n", "first(); second();\n"]
    two statements under a braceless if: ["if (a) legacy();\n", escalated, changed-structure, code around it]
    two statements as an arrow's body: ["f = () => legacy()\n", escalated, changed-structure, code around it]
- forbid: /legacy\(\)/
  fix: {strategy: replace_with, find: legacy(), replace: "next() // was old"}
  src/a.js:
    a comment would swallow the neighbour: ["legacy(); save()\n", escalated, changed-structure, code around it]
- forbid: /legacy\(\)/
  fix: {strategy: replace_with, find: legacy(), replace: "a, b"}
  src/a.js:
    one argument stays one: ["f(legacy())\n", "f(a, b)\n"]
- forbid: /\.substr\(/
  fix: {strategy: replace_with, find: substr, replace: slice}
  src/a.ts:
    a method: ["x = a.substr(1) + b?.substr(2)\n", "x = a.slice(1) + b?.slice(2)\n"]
- forbid: /assertEquals\(/
  fix: {strategy: replace_with, find: assertEquals, replace: assertEqual}
  src/a.py:
    a method by its bare name: ["self.assertEquals(a, b)\n", "self.assertEqual(a, b)\n"]
- forbid: /\.unwrap\(\)/
  fix: {strategy: replace_with, find: .unwrap(), replace: "?"}
  src/a.rs:
    a suffix: ["fn f() -> R {\n    let a = g().unwrap().len();\n    h()\n        .unwrap();\n    Ok(a)\n}\n", "fn f() -> R {\n    let a = g()?.len();\n    h()\n        ?;\n    Ok(a)\n}\n"]
- forbid: /\.unwrap\(\)/
  fix: {strategy: replace_with, find: .unwrap(), replace: .expect("checked")}
  src/a.rs:
    among a macro's tokens: ["fn f() { println!(\"{}\", a.unwrap()); }\n", "fn f() { println!(\"{}\", a.expect(\"checked\")); }\n"]
- forbid: /\bany\b/
  fix: {strategy: replace_with, find: any, replace: unknown}
  src/a.ts:
    a type: ["function f(a: any, b: Array<any>): any[] { return a as any }\n", "function f(a: unknown, b: Array<unknown>): unknown[] { return a as unknown }\n"]
    a method of that name: ["Promise.any(a)\n", escalated, false-match, another object]
- forbid: /:\s*any\b/
  fix: {strategy: replace_with, find: ": any", replace: ": unknown"}
  src/a.ts:
    an annotation: ["let a: any = 1\ninterface B { c: any }\n", "let a: unknown = 1\ninterface B { c: unknown }\n"]
- forbid: /interface\{\}/
  fix: {strategy: replace_with, find: "interface{}", replace: any}
  src/a.go:
    a type: ["package a\n\nfunc f(a interface{}, b ...interface{}) map[string]interface{} { return nil }\n", "package a\n\nfunc f(a any, b ...any) map[string]any { return nil }\n"]
- forbid: /from ['"]lodash['"]/
  fix: {strategy: replace_with, find: lodash, replace: lodash-es}
  src/a.ts:
    a module's name: ["import { a } from 'lodash'\n", "import { a } from 'lodash-es'\n"]
- forbid: /moment/
  fix: {strategy: replace_with, find: moment, replace: dayjs}
  src/a.ts:
    an import and its uses: ["import moment from 'moment'\nx = moment().add(1)\n", "import dayjs from 'dayjs'\nx = dayjs().add(1)\n"]
    a require and its uses: ["const moment = require('moment')\nx = moment()\n", "const dayjs = require('dayjs')\nx = dayjs()\n"]
    the new name is taken: ["import moment from 'moment'\nimport dayjs from 'dayjs'\nx = moment(dayjs())\n", escalated, name-taken]
- forbid: /except:/
  fix: {strategy: replace_with, find: "except:", replace: "except Exception:"}
  src/a.py:
    a clause: ["try:\n    a()\nexcept:\n    b()\n", "try:\n    a()\nexcept Exception:\n    b()\n"]
- forbid: /== None/
  fix: {strategy: replace_with, find: == None, replace: is None}
  src/a.py:
    a comparison: ["if a == None or not b == None: go()\n", "if a is None or not b is None: go()\n"]
    with no space before it: ["if a== None: go()\n", "if a is None: go()\n"]
- forbid: /<(\/?)center>/
  fix: {strategy: replace_with, find: center, replace: Centered}
  src/a.tsx:
    both tags: ["x = <center>a</center>\n", "x = <Centered>a</Centered>\n"]
- forbid: /<center>/
  fix: {strategy: replace_with, find: <center>, replace: <div>}
  src/a.tsx:
    tags that no longer pair: ["x = <center>a</center>\n", escalated, compile-error]
- forbid: /\bclass=/
  fix: {strategy: replace_with, find: class=, replace: className=}
  src/a.jsx:
    an attribute's name: ["x = <a class=\"b\" />\n", "x = <a className=\"b\" />\n"]
- forbid: /\.innerHTML\s*=/
  fix: {strategy: replace_with, find: innerHTML, replace: textContent}
  src/a.js:
    an assigned member: ["a.innerHTML = b.innerHTML\n", "a.textContent = b.innerHTML\n"]
- forbid: /assert\.equal\(/
  fix: {strategy: replace_with, find: '/assert\.equal\((?<a>[^,]+), (.+)\)/', replace: "expect($<a>).toBe($2)"}
  src/a.js:
    numbered and named groups: ["assert.equal(a + 1, f(2))\n", "expect(a + 1).toBe(f(2))\n"]
    a group that cuts a call in two: ["assert.equal(f(1, 2), 3)\n", escalated, unfit-capture]
    a form that find lacks: ["assert.equal(\n  a,\n  b,\n)\n", escalated, no-match, does not match]
- forbid: /double\(/
  fix: {strategy: replace_with, find: '/double\(([^()]*)\)/', replace: "$1 * 2"}
  src/a.js:
    a group keeps its precedence: ["x = double(a + b)\n", "x = (a + b) * 2\n"]
- forbid: /PRICE/
  fix: {strategy: replace_with, find: PRICE, replace: "$1 $& \\1"}
  src/a.txt:
    plain text has no references: ["PRICE\n", "$1 $& \\1\n"]
- forbid: /http:\/\/shop/i
  fix: {strategy: replace_with, find: '/http:/i', replace: "https:"}
  src/a.ts:
    flags: ["a = 'HTTP://shop.test'\nb = `http://shop.test/${c}`\n", "a = 'https://shop.test'\nb = `https://shop.test/${c}`\n"]
  src/a.json:
    a value: ["{\"a\": \"http://shop.test\"}\n", "{\"a\": \"https://shop.test\"}\n"]
  src/a.yml:
    a plain scalar: ["a: http://shop.test # b\n", "a: https://shop.test # b\n"]
  src/a.html:
    no grammar: ["<a href=\"http://shop.test\">\r\n", "<a href=\"https://shop.test\">\r\n"]
- forbid: /OLD/
  fix: {strategy: replace_with, find: OLD, replace: "it's \"new\": x"}
  src/a.ts:
    would end the string: ["a = 'OLD'\n", escalated, changed-structure]
  src/a.json:
    would break the file: ["{\"a\": \"OLD\"}\n", escalated, changed-structure]
  src/a.yml:
    would break the file: ["a: OLD\n", escalated, changed-structure]
- forbid: /OLD/
  fix: {strategy: replace_with, find: OLD, replace: "new # one"}
  src/a.yml:
    would turn a value into a comment: ["a: OLD and more\n", escalated, changed-structure]
- forbid: /node:14|ubuntu-18\.04/
  fix: {strategy: replace_with, find: "node:14", replace: "node:22"}
  src/a.yml:
    start of a longer number: ["image: node:140\n", escalated, false-match, longer name]
- forbid: /fetch\(/
  fix: {strategy: replace_with, find: fetch(, replace: api.fetch(}
  src/a.ts:
    the result breaks the rule again: ["fetch(a)\n", escalated, still-violates, still breaks]
- forbid: /\bfetch\(/
  fix: {strategy: replace_with, find: fetch(, replace: request(}
  src/a.ts:
    a method of that name: ["repo.fetch(a)\n", escalated, false-match, another object]
    a method's definition: ["class A { fetch(a) {} }\n", escalated, false-match, another object]
    inside the new function itself: ["export function request(a) { return fetch(a) }\n", escalated, recursion, itself]
- forbid: /\bprint\(/
  fix: {strategy: replace_with, find: print(, replace: log.info(}
  src/a.py:
    a builtin: ["print('é')\n", "log.info('é')\n"]
- forbid: /console\.log\(/
  fix: {strategy: replace_with, find: console.log(, replace: "// console.info("}
  src/a.js:
    commenting out half a call: ["console.log(\n  a)\n", escalated, syntax-error]
    commenting out a braceless body: ["if (a) console.log(1)\nsave()\n", escalated, changed-structure]
- forbid: /console\.log\(/
  fix: {strategy: replace_with, find: console.log, replace: console.info, review: true}
  src/a.js:
    review makes a suggestion: ["console.log(1)\n", suggested, review-requested, "console.info(1)\n"]
- forbid: /@ts-ignore/
  fix: {strategy: replace_with, find: "@ts-ignore", replace: "@ts-expect-error"}
  src/a.ts:
    a comment: ["// @ts-ignore\na()\n", "// @ts-expect-error\na()\n"]
- forbid: /javax\.servlet/
  fix: {strategy: replace_with, find: javax.servlet, replace: jakarta.servlet}
  src/A.java:
    an import and a type: ["import javax.servlet.Filter;\nclass A { javax.servlet.Servlet a; }\n", "import jakarta.servlet.Filter;\nclass A { jakarta.servlet.Servlet a; }\n"]
- forbid: /new Integer\(/
  fix: {strategy: replace_with, find: new Integer(, replace: Integer.valueOf(}
  src/A.java:
    a constructor: ["class A { Object a = new Integer(1).toString(); }\n", "class A { Object a = Integer.valueOf(1).toString(); }\n"]
- forbid: /\blet mut\b|std::sync::Mutex/
  fix: {strategy: replace_with, find: "std::sync::Mutex", replace: "parking_lot::Mutex"}
  src/a.rs:
    a path: ["use std::sync::Mutex;\nfn f(a: std::sync::Mutex<u8>) {}\n", "use parking_lot::Mutex;\nfn f(a: parking_lot::Mutex<u8>) {}\n"]
- forbid: /\/api\/v1\//
  fix: {strategy: replace_with, find: /api/v1/, replace: /api/v2/}
  src/a.ts:
    paths between slashes are no regex: ["get('/api/v1/a')\n", "get('/api/v2/a')\n"]
- forbid: /target="_blank"(?! rel)/
  fix: {strategy: replace_with, replace: target="_blank" rel="noopener"}
  src/a.jsx:
    one attribute becomes two: ["x = <a href={b} target=\"_blank\">c</a>\n", "x = <a href={b} target=\"_blank\" rel=\"noopener\">c</a>\n"]
- forbid: /\bvar\b/
  fix: {strategy: replace_with, find: var, replace: const}
  src/a.js:
    a loop's counter: ["for (var i = 0; i < 2; i++) f(i)\n", escalated, assigned-constant, assigned again]
    a loop's item: ["for (var a of b) f(a)\n", "for (const a of b) f(a)\n"]
    a loop's item used afterwards: ["for (var a of b) f(a)\ng(a)\n", escalated, lost-declaration, "`a`"]
    no value: ["var a\n", escalated, compile-error, does not allow]
    used above: ["f(a)\nvar a = 1\n", escalated, use-before-declaration]
    a parameter again: ["function f(a) { var a = 1 }\n", escalated, name-taken, declared twice]
    a require: ["var a = require('a')\na = wrap(a)\n", escalated, assigned-constant, assigned again]
- forbid: /httpOnly:\s*false/
  fix: {strategy: replace_with, find: "httpOnly: false", replace: "httpOnly: true"}
  src/a.js:
    a property's value: ["f({ httpOnly: false, a })\n", "f({ httpOnly: true, a })\n"]
  src/a.yml:
    a property's value: ["a:\n  httpOnly: false # b\n", "a:\n  httpOnly: true # b\n"]
- forbid: /md5/
  fix: {strategy: replace_with, find: md5, replace: sha256}
  src/a.js:
    a whole string: ["createHash('md5')\n", "createHash('sha256')\n"]
  src/a.py:
    a module's function: ["import hashlib\nhashlib.md5(a)\n", "import hashlib\nhashlib.sha256(a)\n"]
    an import and its use: ["from hashlib import md5\nmd5(a)\n", "from hashlib import sha256\nsha256(a)\n"]
- forbid: /\bxrange\b/
  fix: {strategy: replace_with, find: xrange, replace: range}
  src/a.py:
    a builtin: ["for a in xrange(3): go()\n", "for a in range(3): go()\n"]
    the new name is a parameter: ["def f(range): return xrange(range)\n", escalated, shadowed-name, the file's own]
- forbid: /\bwhitelist\b/
  fix: {strategy: replace_with, find: whitelist, replace: allowlist}
  src/a.ts:
    a variable of the file: ["const whitelist = []\nf(whitelist)\n", suggested, renamed, "const allowlist = []\nf(allowlist)\n"]
- forbid: /process\.env\.\w+/
  fix: {strategy: replace_with, find: '/process\.env\.(\w+)/', replace: "env('$1')"}
  src/a.ts:
    a group inside a string: ["x = process.env.A ?? process.env.B!\n", "x = env('A') ?? env('B')!\n"]
    assigned to: ["process.env.A = 'b'\n", escalated, compile-error, does not allow]
- forbid: /Date\.now\(\)/
  fix: {strategy: replace_with, find: Date.now(), replace: "clock?.now() ?? 0"}
  src/a.ts:
    in a sum: ["x = Date.now() - a\n", "x = (clock?.now() ?? 0) - a\n"]
    beside or: ["x = a || Date.now()\n", "x = a || (clock?.now() ?? 0)\n"]
- forbid: /isProd\b/
  fix: {strategy: replace_with, find: isProd, replace: "!isDev"}
  src/a.ts:
    a unary operator: ["x = isProd && !isProd && isProd.toString()\n", "x = !isDev && !!isDev && (!isDev).toString()\n"]
- forbid: /old\(/
  fix: {strategy: replace_with, find: old(, replace: "base + fresh("}
  src/a.ts:
    the call stays with its name: ["x = old(a) * 2\n", "x = (base + fresh(a)) * 2\n"]
- forbid: /makeCart\(/
  fix: {strategy: replace_with, find: makeCart(, replace: new Cart(}
  src/a.ts:
    a call becomes new: ["x = makeCart(a).total\n", "x = new Cart(a).total\n"]
- forbid: /\.forEach\(async/
  fix: {strategy: replace_with, find: "async ", replace: ""}
  src/a.ts:
    an await would lose its async: ["a.forEach(async (b) => { await c(b) })\n", escalated, compile-error, does not allow]
- forbid: /old\(\)/
  fix: {strategy: replace_with, find: old(), replace: "first()\nsecond()"}
  src/a.py:
    new lines follow the file: ["if a:\r\n    old()\r\nb()\r\n", "if a:\r\n    first()\r\n    second()\r\nb()\r\n"]
  src/a.js:
    after return: ["function f() { return old() }\n", escalated, changed-structure]
- forbid: /!important/
  fix: {strategy: replace_with, find: " !important", replace: ""}
  src/a.css:
    no grammar: ["a { b: c !important; }\n", "a { b: c; }\n"]
- forbid: /old\(\)/
  fix: {strategy: replace_with, find: old(), replace: ""}
  src/a.js:
    an empty replacement as a braceless body: ["if (a) old()\nsave()\n", escalated, changed-structure]
    an empty replacement as an argument: ["f(old(), 1)\n", escalated, changed-structure]
    an empty replacement after return: ["function f() { return old() }\n", escalated, changed-structure]
- forbid: /moment/
  fix: {strategy: replace_with, find: moment, replace: dayjs}
  src/a.tsx:
    part of a package's name: ["import tz from 'moment-timezone'\n", escalated, false-match, longer name]
    a subtraction is no hyphen: ["x = moment-a\n", "x = dayjs-a\n"]
    a word of a sentence: ["x = <p>One moment, please</p>\n", suggested, guessed, "x = <p>One dayjs, please</p>\n"]
  src/a.css:
    part of a class's name: [".big-moment {}\n", escalated, false-match, longer name]
- forbid: /ubuntu-18\.04/
  fix: {strategy: replace_with, find: "18.04", replace: "24.04"}
  src/a.yml:
    the rule spells the hyphen: ["os: [ubuntu-18.04]\n", "os: [ubuntu-24.04]\n"]
- forbid: /'moment'/
  fix: {strategy: replace_with, find: moment, replace: dayjs}
  files: {package.json: "{}"}
  src/a.js:
    an undeclared package in an export: ["export { a } from 'moment'\n", suggested, undeclared-package, "export { a } from 'dayjs'\n"]
    an undeclared package in a call: ["require('moment').locale()\n", suggested, undeclared-package, "require('dayjs').locale()\n"]
- forbid: /import moment/
  fix: {strategy: replace_with, find: import moment, replace: import dayjs}
  src/a.py:
    a renamed import whose uses stay: ["import moment\nmoment.now()\n", escalated, lost-declaration, still uses it]
  src/a.ts:
    a renamed import whose uses stay: ["import moment from 'a'\nmoment()\n", escalated, lost-declaration, still uses it]
- forbid: /\bwait\(/
  fix: {strategy: replace_with, find: '/wait\([^)]*\)/', replace: settle()}
  src/a.js:
    a comment inside the match: ["wait(100 /* slow machines */)\n", escalated, lost-comment, lose a comment]
    a string that looks like a comment: ["wait('http://a')\n", "settle()\n"]
- forbid: "/import os  # noqa/"
  fix: {strategy: replace_with, find: "import os  # noqa", replace: import os}
  src/a.py:
    a comment that the hint spells: ["import os  # noqa\n", "import os\n"]
- forbid: /\.log\(/
  fix: {strategy: replace_with, find: .log(, replace: .info(}
  src/a.ts:
    a suffix over lines and behind a question mark: ["a\n  .log(1)\nb?.log(2)\n", "a\n  .info(1)\nb?.info(2)\n"]
- forbid: /System\.out\.println/
  fix: {strategy: replace_with, find: System.out.println, replace: LOG.info}
  src/A.java:
    a call: ["class A { void f() { System.out.println(1); } }\n", "class A { void f() { LOG.info(1); } }\n"]
- forbid: /\bObject\.assign\(/
  fix: {strategy: replace_with, find: Object.assign, replace: merge}
  src/a.ts:
    a dollar in the arguments: ["x = Object.assign($1, '$&')\n", "x = merge($1, '$&')\n"]
- forbid: /new Date\(\)\.getTime\(\)/
  fix: {strategy: replace_with, find: new Date().getTime(), replace: Date.now()}
  src/a.ts:
    a whole expression: ["x = -new Date().getTime() / 2\n", "x = -Date.now() / 2\n"]
- forbid: /\b(fit|fdescribe)\(/
  fix: {strategy: replace_with, find: '/\bf(it|describe)\(/', replace: $1(}
  src/a.js:
    a group that is part of a name: ["fdescribe('a', () => { fit('b', f) })\n", "describe('a', () => { it('b', f) })\n"]
- forbid: /\bpanic\(/
  fix: {strategy: replace_with, find: panic(, replace: log.Fatal(, import_line: import "log"}
  src/a.go:
    a builtin: ["package a\n\nimport (\n\t\"fmt\"\n)\n\nfunc f() { panic(fmt.Sprint(1)) }\n", "package a\n\nimport (\n\t\"fmt\"\n\t\"log\"\n)\n\nfunc f() { log.Fatal(fmt.Sprint(1)) }\n"]
    a group on one line: ["package a\n\nimport (\"fmt\")\n\nfunc f() { panic(fmt.Sprint(1)) }\n", "package a\n\nimport (\"fmt\")\nimport \"log\"\n\nfunc f() { log.Fatal(fmt.Sprint(1)) }\n"]
    another package of that name: ["package a\n\nimport \"x.test/log\"\n\nfunc f() { panic(log.A) }\n", escalated, import-conflict, another `log`]
- forbid: /HashMap/
  fix: {strategy: replace_with, find: HashMap, replace: BTreeMap}
  src/a.rs:
    an import, a type and a path: ["use std::collections::HashMap;\nfn f() -> HashMap<u8, u8> { HashMap::new() }\n", "use std::collections::BTreeMap;\nfn f() -> BTreeMap<u8, u8> { BTreeMap::new() }\n"]
- forbid: /\bStringBuffer\b/
  fix: {strategy: replace_with, find: StringBuffer, replace: StringBuilder}
  src/A.java:
    a type: ["class A { StringBuffer a = new StringBuffer(); }\n", "class A { StringBuilder a = new StringBuilder(); }\n"]
- forbid: /componentWillMount/
  fix: {strategy: replace_with, find: componentWillMount, replace: componentDidMount}
  src/a.jsx:
    a method's name: ["class A { componentWillMount() {} }\n", "class A { componentDidMount() {} }\n"]
    the new method is there already: ["class A { componentWillMount() { a() }\n componentDidMount() { b() } }\n", escalated, name-taken, already]
- forbid: /\bclass=/
  fix: {strategy: replace_with, find: class=, replace: className=}
  src/a.tsx:
    the new attribute is there already: ["x = <a class=\"b\" className=\"c\" />\n", escalated, name-taken, already]
- forbid: /\btimeout:/
  fix: {strategy: replace_with, find: "timeout:", replace: "deadline:"}
  src/a.js:
    a key: ["f({ timeout: 1 })\n", "f({ deadline: 1 })\n"]
    the new key is there already: ["f({ timeout: 1, deadline: 2 })\n", escalated, name-taken, already]
- forbid: /std::/
  fix: {strategy: replace_with, find: "std::", replace: "core::"}
  src/a.rs:
    the start of a path: ["use std::{fmt, mem};\nfn f() { std::mem::drop(1) }\n", "use core::{fmt, mem};\nfn f() { core::mem::drop(1) }\n"]
- forbid: /(?<!\.)magnitude\(/
  fix: {strategy: replace_with, find: magnitude, replace: Math.abs}
  src/A.java:
    a method gains an owner: ["class A { int a = 2 * magnitude(b); }\n", "class A { int a = 2 * Math.abs(b); }\n"]
- forbid: /\.out\b/
  fix: {strategy: replace_with, find: .out, replace: .writer()}
  src/a.go:
    a call is read: ["package p\n\nfunc f() { g(o.out) }\n", "package p\n\nfunc f() { g(o.writer()) }\n"]
    a call is not assigned to: ["package p\n\nfunc f() { o.out = w }\n", escalated, compile-error, does not allow]
    a call is not counted up: ["package p\n\nfunc f() { o.out++ }\n", escalated, compile-error, does not allow]
  src/a.rs:
    nor is one assigned to in Rust: ["fn f() { o.out = w; }\n", escalated, compile-error, does not allow]
- forbid: /\bmem::size_of\b/
  fix: {strategy: replace_with, find: "std::mem::size_of", replace: size_of}
  src/a.rs:
    a whole path in a macro: ["use std::mem;\nfn f() { assert!(std::mem::size_of::<u8>() == 1); mem::drop(1); }\n", "use std::mem;\nfn f() { assert!(size_of::<u8>() == 1); mem::drop(1); }\n"]
- forbid: /\bold\(/
  fix: {strategy: replace_with, find: old, replace: next}
  src/a.ts:
    beside a module as a type argument: ["load<typeof import('./b')>(name)\nold()\n", "load<typeof import('./b')>(name)\nnext()\n"]
