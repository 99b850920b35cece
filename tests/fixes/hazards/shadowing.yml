# A name that the fix means as a global or an import is that one, and no declaration nearer by.
- old: show($A)
  new: show(String($A))
  body.js:
    nothing hides it: ["«a»", safe]
    a sibling block: ["{ const String = 1 }\n«a»", safe]
    a parameter: ["list.map((String) => «a»)", &shadowed rejected shadowed-name]
    a destructured name: ["const { x: [String] } = a\n«a»", *shadowed]
    a hoisted var: ["«a»\nif (b) { var String = 1 }", *shadowed]
    a hoisted function: ["«a»\nfunction String() {}", *shadowed]
    a caught error: ["try { go() } catch (String) { «a» }", *shadowed]
  a.ts:
    an import: ["import { String } from 'runtypes'\n«a»", *shadowed]
    an enum: ["enum String { A }\n«a»", *shadowed]
- old: show($A)
  new: show(str($A))
  body.py:
    nothing hides it: ["«a»", safe]
    a class attribute, unseen by its methods: ["class C:\n    str = 1\n    def f(self):\n        «a»", safe]
    a class attribute, in the body: ["class C:\n    str = 1\n    «a»", *shadowed]
    a local below: ["«a»\nstr = 1", *shadowed]
    a comprehension's variable: ["b = [«a» for str in b]", *shadowed]
    a capture of a case: ["match b:\n    case [str]:\n        «a»", *shadowed]
  a.py:
    a global that a function sets: ["def f():\n    global str\n    str = 1\n«a»", *shadowed]
- old: show($A)
  new: show(len($A))
  body.go:
    a variable below: ["«a»\nlen := 1\nuse(len)", safe]
    a variable above: ["len := 1\nuse(len)\n«a»", *shadowed]
    the variable of an if: ["if len := a; len > 0 {\n    «a»\n}", *shadowed]
- old: show($A)
  new: show(Some($A))
  a.rs:
    nothing hides it: ["fn f() { «1»; }", safe]
    a struct: ["struct Some(i32);\nfn f() { «1»; }", *shadowed]
- old: show($A)
  new: show(Math.abs($A))
  a.java:
    nothing hides it: ["class A { void f() { «1»; } }", safe]
    an inner class: ["class A { class Math {} void f() { «1»; } }", *shadowed]
    a field: ["class A { void f() { «1»; } Other Math; }", *shadowed]
    an import: ["import org.joml.Math;\nclass A { void f() { «1»; } }", *shadowed]
- old: show($A)
  new: show($A, JSON)
  requires: /, JSON/
  a.js:
    nothing hides an argument: ["function f(a) { «'a'» }", safe]
    a parameter hides an argument: ["function f(JSON) { «'a'» }", *shadowed, {linter: safe, proposer: safe}]
- old: isNaN($A)
  new: Number.isNaN($A)
  body.js:
    the rule's own name is the global: ["show(«a»)", safe]
    the rule's own name is a local: ["const isNaN = b\nshow(«a»)", *shadowed, {linter: safe}]
- old: show($A)
  new: show(Math.abs($A))
  files: {Base.java: "class Base extends Root {}\n", Root.java: "class Root { Other Math; }\n", Plain.java: "class Plain {}\n"}
  A.java:
    a field of a supertype's supertype: ["class A extends Base { void f() { «1»; } }", *shadowed]
    a supertype with no such field: ["class A extends Plain { void f() { «1»; } }", safe]
- old: show($A)
  new: show(String($A))
  a.ts:
    another block of the namespace: ["namespace n { export const String = 1 }\nnamespace n { «1» }", *shadowed]
    a block of another namespace: ["namespace m { export const String = 1 }\nnamespace n { «1» }", safe]
- old: twice($A)
  new: $A * 2
  a.py:
    the rule's name is an alias here:
      ["from kit import twice\ndef f(a):\n    from kit import half as twice\n    return «a»", *shadowed, {linter: safe}]
