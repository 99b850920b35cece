- forbid: /console\.error\(/
  fix: {strategy: replace_with, find: console.error, replace: logger.error, import_line: "import { logger } from './log.js'"}
  files:
    src/log.ts: "import { level } from './settings'\nimport type { T } from './types'\n"
    src/settings/index.ts: "import { level } from '../config'\nimport '../log'\n"
  src/config.js:
    a cycle through another file: ["console.error(1)\n", suggested, import-cycle, "import { logger } from './log.js'\nlogger.error(1)\n"]
    a cycle that was there: ["import { logger } from './log.js'\nconsole.error(1)\n", "import { logger } from './log.js'\nlogger.error(1)\n"]
  src/types.ts:
    a cycle of types: ["console.error(1)\n", "import { logger } from './log.js'\nlogger.error(1)\n"]
  src/a.js:
    a classic worker: ["importScripts('b.js')\nconsole.error(1)\n", escalated, import-conflict, classic worker]
    in a browser page: ["await page.evaluate(() => { console.error(1) })\n", escalated, import-conflict, browser page]
    beside a browser page: ["console.error(await page.evaluate(() => 1))\n", "import { logger } from './log.js'\nlogger.error(await page.evaluate(() => 1))\n"]
- forbid: /\bprint\(/
  fix: {strategy: replace_with, find: print(, replace: logger.info(, import_line: from app.log import logger}
  files:
    src/app/log.py: "from . import config\n\nlogger = make()\n\ndef flush():\n    from app.lazy import a\n"
  src/app/config.py:
    a cycle: ["print(1)\n", suggested, import-cycle, "from app.log import logger\n\nlogger.info(1)\n"]
  src/app/lazy.py:
    a function imports it back: ["print(1)\n", "from app.log import logger\n\nlogger.info(1)\n"]
- forbid: /fmt\.Println/
  fix: {strategy: replace_with, find: fmt.Println, replace: logx.Info, import_line: import "shop.test/m/logx"}
  files:
    src/go.mod: "module shop.test/m\n"
    src/logx/a.go: "package logx\nimport \"shop.test/m/config\"\nfunc Info(a any) {}\n"
    src/clash/b.go: "package clash\nvar logx = 1\n"
  src/logx/b.go:
    its own package: ["package logx\nfunc f() { fmt.Println(1) }\n", escalated, import-cycle, import itself]
  src/config/a.go:
    a cycle: ["package config\nfunc f() { fmt.Println(1) }\n", suggested, import-cycle, "package config\nimport \"shop.test/m/logx\"\nfunc f() { logx.Info(1) }\n"]
  src/clash/a.go:
    a sibling declares the name: ["package clash\nfunc f() { fmt.Println(1) }\n", escalated, name-taken, src/clash/b.go declares]
  src/clash/a_test.go:
    another package in the folder: ["package clash_test\nfunc f() { fmt.Println(1) }\n", "package clash_test\nimport \"shop.test/m/logx\"\nfunc f() { logx.Info(1) }\n"]
- forbid: /old\(\)/
  fix: {strategy: replace_with, find: old(), replace: ctx.Err()}
  files:
    src/b.go: "package a\nfunc old () {}\n"
    src/shared/b.go: "package a\nfunc old () {}\nvar ctx = 1\n"
  src/a.go:
    an undefined name: ["package a\nfunc g[T any](ctx T) {}\nfunc f() { old() }\n", suggested, undefined-name, "package a\nfunc g[T any](ctx T) {}\nfunc f() { ctx.Err() }\n"]
    a parameter: ["package a\nfunc f(ctx int) { old() }\n", "package a\nfunc f(ctx int) { ctx.Err() }\n"]
    a file with other unseen names: ["package a\nfunc f() { old(); g() }\n", "package a\nfunc f() { ctx.Err(); g() }\n"]
  src/shared/a.go:
    a name of the package: ["package a\nfunc f() { old() }\n", "package a\nfunc f() { ctx.Err() }\n"]
- forbid: /panic\(/
  fix: {strategy: replace_with, find: panic(, replace: log.Fatal(, import_line: import "log"}
  src/a.go:
    the terminating statement: ["package a\nfunc f() int { panic(1) }\n", escalated, compile-error, without a `return`]
- forbid: /\.unwrap\(\)/
  fix: {strategy: replace_with, find: .unwrap(), replace: "?"}
  src/a.rs:
    a closure with no result: ["fn f() -> R { Ok(a.map(|b| b.unwrap())) }\n", escalated, compile-error, does not allow]
    a closure with a result: ["fn f() { a.map(|b| { g(b.unwrap()); Ok(()) }); }\n", "fn f() { a.map(|b| { g(b?); Ok(()) }); }\n"]
- forbid: /hasOwnProperty/
  fix: {strategy: replace_with, match: $A.hasOwnProperty($B), rewrite: "Object.hasOwn($A, $B)"}
  src/a.js:
    super as a value: ["class A extends B { f(k) { return super.hasOwnProperty(k) } }\n", escalated, compile-error, does not allow]
- forbid: /\bwarn\(/
  fix: {strategy: replace_with, find: warn(, replace: this.log(}
  src/a.js:
    this in a free function: ["function f() { warn(1) }\n", escalated, compile-error, no `this`]
    this in a free arrow: ["const f = () => warn(1)\n", escalated, compile-error, no `this`]
    this in a method's arrow: ["class A { f() { g(() => warn(1)) } }\n", "class A { f() { g(() => this.log(1)) } }\n"]
    this in a constructor function: ["function A() { this.a = 1; warn(1) }\n", "function A() { this.a = 1; this.log(1) }\n"]
  src/A.java:
    this in a static method: ["class A { static void f() { warn(1); } }\n", escalated, compile-error, no `this`]
- forbid: /\bwarn\(/
  fix: {strategy: replace_with, find: warn(, replace: self.log(}
  src/a.py:
    self in a free function: ["def f():\n    warn(1)\n", suggested, undefined-name, "def f():\n    self.log(1)\n"]
    self in a method: ["def f(self):\n    warn(1)\n", "def f(self):\n    self.log(1)\n"]
- forbid: "/: any/"
  fix: {strategy: replace_with, find: ": any", replace: ": unknown"}
  src/a.ts:
    a type as a value: ["let a: any = c ? x : any\n", suggested, undefined-name, "let a: unknown = c ? x : unknown\n"]
    a type as a property's value: ["f({ k: any })\n", suggested, undefined-name, "f({ k: unknown })\n"]
    a type: ["let a: any\n", "let a: unknown\n"]
