# Code that an edit carries into another scope, or out of one, means what it did.
- old: later($A)
  new: later(() => $A)
  a.js:
    a name: ["function f(a) { «a» }", safe]
    a call: ["function f(a) { «load()» }", needs_review conditional-effect]
    an await: ["async function f(a) { «await a» }", rejected compile-error]
    a yield: ["function* f(a) { «(yield a)» }", rejected compile-error]
- old: later($A)
  new: later(function () { return $A })
  a.js:
    a name in a function: ["function f(a) { «a» }", safe]
    this: ["class A { f() { «this.a» } }", &rebound needs_review changed-scope]
    arguments: ["function f() { «arguments[0]» }", *rebound]
- old: function () { return $A }
  new: () => $A
  a.js:
    a name in an arrow: ["class A { f(a) { run(«a») } }", safe]
    this in an arrow: ["class A { f() { run(«this.a») } }", *rebound]
    arguments in an arrow: ["function f() { run(«arguments[0]») }", *rebound]
- old: pluck($A, $B)
  new: $A.map((item) => item[$B])
  body.js:
    another name: ["show(«a ¦ b»)", safe]
    the new parameter captures a name: ["const item = 1\nshow(«a ¦ item»)", rejected name-taken, {linter: safe, proposer: safe}]
    a call moves into the loop: ["show(«a ¦ key()»)", needs_review conditional-effect]
- old: pluck($A, $B)
  new: "[row[$B] for row in $A]"
  a.py:
    another name: ["def f(a, b):\n    return «a ¦ b»", safe]
    the new variable captures a name: ["def f(a, row):\n    return «a ¦ row»", rejected name-taken, {linter: safe, proposer: safe}]
    a class's name is not seen from the loop: ["class A:\n    key = 1\n    x = «rows ¦ key»", rejected lost-declaration]
- old: "for x in $A:\n        total.append(x)"
  new: total.extend($A)
  body.py:
    the loop's variable is not needed: ["total = []\n«a»\nshow(total)", safe]
    the loop's variable is read afterwards: ["total = []\n«a»\nshow(x)", rejected lost-declaration]
- old: swap($A, $B)
  new: "{ const held = $A; $A = $B; $B = held }"
  body.js:
    a new block: ["«a ¦ b»", safe]
    a constant is assigned: ["const c = 1\n«a ¦ c»", rejected assigned-constant]
    the block's variable captures a name: ["let held = 1\n«a ¦ held»", rejected assigned-constant]
