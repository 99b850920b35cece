# An import takes no name that is in use, and names something that is there.
- old: show($A)
  new: show(clean($A))
  import: import { clean } from './lib.js'
  files: {lib.js: "export const clean = 1\n"}
  a.js:
    a free name: ["«1»", safe]
    a parameter hides the import: ["function f(clean) { «1» }", &hidden rejected shadowed-name, &conflict {hint: rejected import-conflict, pattern: rejected import-conflict}]
    a function has the name: ["function clean() {}\n«1»", &taken rejected name-taken, *conflict]
    another import has the name: ["import { clean } from 'other'\n«1»", *taken, *conflict]
- old: show($A)
  new: show(clean($A))
  import: import { clean } from './lib.js'
  files: {lib.js: "export const other = 1\n"}
  a.js:
    the module lacks the name: ["«1»", rejected missing-export]
- old: show($A)
  new: show(clean($A))
  import: from lib import clean
  files: {lib.py: "import a\nclean = 1\n"}
  b.py:
    a free name: ["«1»", safe]
    a local hides the import: ["def f():\n    «1»\n    clean = 2", *hidden, *conflict]
    a function below replaces the import: ["def f():\n    «1»\ndef clean(): ...", *taken, *conflict]
  a.py:
    a cycle: ["«1»", needs_review import-cycle]
- old: show($A)
  new: show(strings.TrimSpace($A))
  import: import "strings"
  body.go:
    a free name: ["«a»", safe]
    a variable hides the package: ["strings := 1\nuse(strings)\n«a»", *hidden, *conflict]
- old: show($A)
  new: show(clean($A))
  import: use crate::lib::clean;
  body.rs:
    a free name: ["«a»;", safe]
    a closure hides the import: ["let clean = || 1;\n«a»;", *hidden, *conflict]
- old: show($A)
  new: show(clean($A))
  import: import static lib.Lib.clean;
  a.java:
    a free name: ["class A { void f() { «1»; } }", safe]
    a method hides the import: ["class A { void f() { «1»; } void clean() {} }", *hidden]
    a supertype may hide the import: ["class A extends B { void f() { «1»; } }", needs_review shadowed-name]
- old: show($A)
  new: show(clean($A))
  a.js:
    only the team may name an unknown global: ["«1»", safe, {proposer: rejected undefined-name}]
- old: show($A)
  new: show(clean($A))
  import: use crate::lib::clean;
  body.rs:
    a glob in the function may hide the import: ["use other::*;\n«a»;", needs_review shadowed-name]
    an enum's variants hide no function: ["use Color::*;\n«a»;", safe]
- old: cart::total($A)
  new: cart::sum($A)
  files: {cart.rs: "pub fn total(a: i32) {}\n"}
  main.rs:
    the module lacks the function: ["mod cart;\nfn main() { «1»; }", rejected missing-export]
- old: Cart.total($A)
  new: Cart.sum($A)
  files: {Cart.java: "class Cart { static void total(int a) {} }\n"}
  A.java:
    the class lacks the method: ["class A { void f() { «1»; } }", rejected missing-export]
