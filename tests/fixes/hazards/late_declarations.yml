# A new name has its value by the time that it is read.
- old: show($A)
  new: show(clean($A))
  a.js:
    a constant above: ["const clean = make()\n«1»", safe]
    a hoisted function: ["«1»\nfunction clean() {}", safe]
    a body that runs later: ["export function f() { «1» }\nconst clean = make()", safe]
    a constant below: ["«1»\nconst clean = make()", &early rejected use-before-declaration]
    a var below: ["«1»\nvar clean = make()", *early]
    its own initialiser: ["const clean = «1»", *early]
    a body that is called above: ["f()\nconst clean = make()\nfunction f() { «1» }", *early]
    a body that is called through another: ["g()\nconst clean = make()\nfunction f() { «1» }\nfunction g() { f() }", *early]
    a function that is called at once: ["(() => { «1» })()\nconst clean = make()", *early]
    a callback of map: ["list.map(() => «1»)\nconst clean = make()", *early]
    a static field: ["class A { static x = «1» }\nconst clean = make()", *early]
    a hoisted function that needs a constant below: ["«1»\nconst cut = 1\nfunction clean() { return cut }", *early]
    a require below: ["«1»\nconst { clean } = require('./x')", *early]
    a function that is called by call: ["function f() { «1» }\nf.call(null)\nconst clean = make()", *early]
  a.py:
    a body that runs later: ["def f():\n    «1»\ndef clean(x): ...", safe]
    a function below: ["«1»\ndef clean(x): ...", *early]
    a default value: ["def f(x=«1»): ...\ndef clean(x): ...", *early]
    a class body: ["class A:\n    x = «1»\ndef clean(x): ...", *early]
    a main guard above: ["def f():\n    «1»\nif __name__ == '__main__':\n    f()\ndef clean(x): ...", *early]
    a constructor that is called above: ["class A:\n    def __init__(self):\n        «1»\nA()\ndef clean(x): ...", *early]
    a local import below: ["def f():\n    «1»\n    from x import clean", *early]
    a name that is deleted: ["from x import clean\ndel clean\ndef f():\n    «1»", needs_review undefined-name]
  body.go:
    a closure below: ["«a»\nclean := make1()\nuse(clean)", *early]
  body.rs:
    an inner function below: ["«a»;\nfn clean() {}", safe]
    a variable, from an inner function: ["let clean = || 1;\nfn inner() { «1»; }", rejected undefined-name]
    a closure below: ["«a»;\nlet clean = || 1;", *early]
- old: show($A)
  new: show(cleaner.of($A))
  a.java:
    a field below, in a method: ["class A { void f() { «1»; } Cleaner cleaner; }", safe]
    a field below, in an initialiser: ["class A { int x = «1»; Cleaner cleaner = make(); }", *early]
    a local below: ["class A { void f() { «1»; Cleaner cleaner = make(); } }", *early]
    an instance field in a static method: ["class A { Cleaner cleaner; static void f() { «1»; } }", rejected undefined-name]
- old: show($A)
  new: show($A, limits)
  requires: /, limits/
  a.js:
    an argument from above: ["const limits = make()\n«'a'»", safe]
    an argument from below: ["«'a'»\nconst limits = make()", *early]
