# What is carried over stays one value, and the code around it parses and compiles as before.
- old: twice($A)
  new: $A * 2
  body.js: &precedence
    a sum inside:
      - "show(«a + b»);"
      - safe (a + b) * 2
      - &torn {plain: &changed rejected changed-structure, linter: *changed, proposer: *changed}
    a divisor: ["show(b / «a»);", safe (a * 2), {linter: *changed, proposer: *changed}]
    a summand: ["show(b + «a»);", safe]
  body.py: *precedence
  body.go: *precedence
  body.rs: *precedence
  body.java: *precedence
  body.ts:
    a conditional inside: ["show(«a ? 1 : 2»)", "safe (a ? 1 : 2) * 2", *torn]
- old: Optional[$A]
  new: $A | None
  a.py:
    a generic type: ["x: «Iterable[str]» = None", safe]
    a generic type as a result: ["def f(a) -> «dict[str, list[int]]»: ...", safe]
    a dotted generic type: ["def f(a: «t.Iterable[str]»): ...", safe]
    a union: ["def f(a: «int | str»): ...", safe]
    inside another type: ["def f(a: list[«Iterable[str]»]): ...", safe]
    a forward reference: ["def f(a: «'Cart'»): ...", rejected compile-error]
- old: result = $A
  new: result = list($A)
  body.py:
    one value: ["«a»", safe]
    # Whoever wrote out `list(a, b)` may have meant two arguments.
    a bare tuple: ["«a, b»", "safe result = list((a, b))", {plain: safe, linter: safe, proposer: safe}]
- old: load($A)
  new: await load($A)
  a.js:
    in an async function: ["async function f() { return «1» }", safe]
    in a callback inside one: ["async function f() { list.map(() => «1») }", &uncompiled rejected compile-error]
- old: first($A, $B)
  new: $A
  body.js:
    a callee that stays free: ["«a ¦ b»()", safe]
    a callee that gains a receiver: ["«a.own ¦ b»()", needs_review changed-structure]
- old: square($A)
  new: $A * $A
  body.py:
    in an f-string: ["show(f'{«a»}')", safe]
    in an f-string that shows its code: ["show(f'{«a»=}')", needs_review changed-structure]
- old: first($A, $B)
  new: $A
  body.ts:
    an object as an arrow's body: ["const make = () => «{ a } ¦ b»", "safe ({ a })", {linter: *changed, proposer: *changed}]
- old: magnitude($A)
  new: $A.abs()
  body.rs:
    a cast as a receiver: ["show(«a as i64»);", "safe (a as i64).abs()", {plain: *uncompiled, linter: *uncompiled, proposer: *uncompiled}]
- old: twice($A)
  new: $A * 2
  body.go:
    a deferred call: ["defer «a»", *uncompiled]
- old: larger($A, $B)
  new: max($A, $B)
  body.go:
    a built-in's value is used: ["show(«a ¦ b»)", safe]
    a built-in's value is not used: ["«a ¦ b»", *uncompiled]
- old: magnitude($A)
  new: abs($A)
  body.py:
    a keyword that the built-in lacks: ["show(«x=a»)", *uncompiled]
- old: $A.orElse($B)
  new: $A.orElseGet(() -> $B)
  body.java:
    a lambda takes a final local: ["show(«found ¦ a»);", safe]
    a lambda takes a local that changes: ["a++;\nshow(«found ¦ a»);", *uncompiled]
- old: debug($A)
  new: ""
  body.py:
    a string would become the docstring: ["«a»\n'text'", *changed]
    a string that stays second: ["show(a)\n«a»\n'text'", safe]
  body.js:
    a string would become a directive: ["«a»;\n'use strict'", *changed]
- old: isEmpty($A)
  new: $A.length === 0
  body.js:
    negated: ["show(!«a»)", "safe (a.length === 0)", {linter: *changed, proposer: *changed}]
    an awaited operand: ["show(«await a»)", "safe (await a).length === 0", *torn]
    an optional chain: ["show(«a?.items»)", needs_review conditional-effect]
- old: is_empty($A)
  new: not $A
  body.py:
    compared: ["show(«a» == b)", "safe (not a)", {linter: *changed, proposer: *changed}]
    an or inside: ["show(«a or b»)", "safe not (a or b)", *torn]
- old: equal($A, $B)
  new: $A == $B
  body.py:
    a comparison would chain: ["show(«a < b ¦ b»)", "safe (a < b) == b", *torn]
    compared again: ["show(«a ¦ b» == a)", "safe (a == b)", {linter: *changed, proposer: *changed}]
- old: negate($A)
  new: -$A
  body.js:
    a negative inside: ["show(«-a»)", "safe -(-a)", *torn]
    after a minus: ["show(b -«a»)", "safe (-a)", {linter: rejected syntax-error, proposer: rejected syntax-error}]
- old: Array.from($A)
  new: "[...$A]"
  body.js:
    after a line with no semicolon: ["show(b)\n«a».forEach(show)", "safe ;[...a]", {linter: rejected syntax-error, proposer: rejected syntax-error}]
- old: list($A)
  new: "[*$A]"
  body.py:
    an or inside a star: ["show(«a or b»)", "safe [*(a or b)]", {plain: rejected syntax-error, linter: rejected syntax-error, proposer: rejected syntax-error}]
- old: set([$A])
  new: "{$A}"
  body.py:
    at the start of an f-string's field: ["show(f'{«a»}')", "safe ({a})", {linter: *changed, proposer: *changed}]
