- forbid: /console\.error\(/
  fix: {strategy: replace_with, find: console.error, replace: log.error, import_line: "import { log } from '@/log'"}
  src/a.ts:
    no header: ["console.error(1)\n", "import { log } from '@/log'\nlog.error(1)\n"]
    a BOM stays first: ["\uFEFFconsole.error(1)", "\uFEFFimport { log } from '@/log'\nlog.error(1)"]
    shebang: ["#!/usr/bin/env node\nconsole.error(1)\n", "#!/usr/bin/env node\nimport { log } from '@/log'\nlog.error(1)\n"]
    shebang, licence and directive: ["#!/bin/node\n/* Copyright A */\n'use strict';\nconsole.error(1)\n", "#!/bin/node\n/* Copyright A */\n'use strict';\nimport { log } from '@/log';\nlog.error(1)\n"]
    a licence of line comments: ["// Copyright A\n// All rights reserved.\n\nconsole.error(1)\n", "// Copyright A\n// All rights reserved.\n\nimport { log } from '@/log'\n\nlog.error(1)\n"]
    a header of several lines: ["// The cart.\n// By the shop.\n\nconsole.error(1)\n", "// The cart.\n// By the shop.\n\nimport { log } from '@/log'\n\nlog.error(1)\n"]
    a licence above a function's comment: ["// SPDX-License-Identifier: MIT\n/** Adds. */\nfunction f() { console.error(1) }\n", "// SPDX-License-Identifier: MIT\nimport { log } from '@/log'\n/** Adds. */\nfunction f() { log.error(1) }\n"]
    a function keeps its comment: ["/** Checks the license key. */\nfunction f() { console.error(1) }\n", "import { log } from '@/log'\n/** Checks the license key. */\nfunction f() { log.error(1) }\n"]
    a reference stays on top: ["/// <reference types=\"a\" />\n// @ts-nocheck\nconsole.error(1)\n", "/// <reference types=\"a\" />\n// @ts-nocheck\nimport { log } from '@/log'\nlog.error(1)\n"]
    a comment for the next line stays there: ["// @ts-expect-error\nconsole.error(1)\n", "import { log } from '@/log'\n// @ts-expect-error\nlog.error(1)\n"]
    below a trailing comment: ["import a from 'a' // Why.\nconsole.error(a)\n", "import a from 'a' // Why.\nimport { log } from '@/log'\nlog.error(a)\n"]
    below a bare import: ["import a from 'a'\nimport './a.css'\n\nconsole.error(a)\n", "import a from 'a'\nimport './a.css'\nimport { log } from '@/log'\n\nlog.error(a)\n"]
    above the first use: ["import a from 'a'\nconsole.error(a)\nimport b from 'b'\n", "import a from 'a'\nimport { log } from '@/log'\nlog.error(a)\nimport b from 'b'\n"]
    code on the import's line: ["import a from 'a'; console.error(a)\n", "import { log } from '@/log';\nimport a from 'a'; log.error(a)\n"]
    an import in a template is text: ["const t = `\nimport { log } from '@/log'\n`\nconsole.error(t)\n", "import { log } from '@/log'\nconst t = `\nimport { log } from '@/log'\n`\nlog.error(t)\n"]
    an import in a comment is text: ["// import { log } from '@/log'\nconsole.error(1)\n", "import { log } from '@/log'\n// import { log } from '@/log'\nlog.error(1)\n"]
    there over several lines: ["import a, {\n  b,\n  log,\n} from \"@/log/index.js\";\nconsole.error(1)\n", "import a, {\n  b,\n  log,\n} from \"@/log/index.js\";\nlog.error(1)\n"]
    there under another name: ["import { log as l } from '@/log'\nconsole.error(l)\n", "import { log, log as l } from '@/log'\nlog.error(l)\n"]
    there by a relative path: ["import { log } from './log'\nconsole.error(1)\n", "import { log } from './log'\nlog.error(1)\n"]
    another name from the module: ["import { level } from '@/log'\nconsole.error(level)\n", "import { level, log } from '@/log'\nlog.error(level)\n"]
    the name from another module: ["import { log } from 'maths'\nconsole.error(1)\n", escalated, import-conflict, another `log`]
    the default of that module: ["import log from '@/log'\nconsole.error(1)\n", escalated, import-conflict, another `log`]
    another member under that name: ["import { audit as log } from '@/log'\nconsole.error(1)\n", escalated, import-conflict, another `log`]
    for its type only: ["import type { log } from '@/log'\nconsole.error(1)\n", escalated, import-conflict, type only]
    only exported again: ["export { log } from '@/log'\nconsole.error(1)\n", "import { log } from '@/log'\nexport { log } from '@/log'\nlog.error(1)\n"]
    a parameter where it is needed: ["function f(log) { console.error(log) }\n", escalated, import-conflict, another meaning]
    a parameter elsewhere: ["function f(log) {}\nconsole.error(1)\n", "import { log } from '@/log'\nfunction f(log) {}\nlog.error(1)\n"]
    a parameter over the import: ["import { log } from '@/log'\nconst f = ({ a: [log] }) => console.error(1)\n", escalated, import-conflict, another meaning]
    a caught name: ["try {} catch (log) { console.error(log) }\n", escalated, import-conflict, another meaning]
    a hoisted var: ["function f() {\n  console.error(1)\n  if (a) { var log }\n}\n", escalated, import-conflict, another meaning]
    a later function: ["console.error(1)\nexport function log() {}\n", escalated, import-conflict, another meaning]
    a loop's variable: ["for (const log of logs) console.error(log)\n", escalated, import-conflict, another meaning]
    a member and a key are no binding: ["const a = { log: 1 }\nconsole.error(a.log)\n", "import { log } from '@/log'\nconst a = { log: 1 }\nlog.error(a.log)\n"]
    a global of that name is in use: ["log('a')\nconsole.error(1)\n", "import { log } from '@/log'\nlog('a')\nlog.error(1)\n"]
    only a comment changes: ["// console.error(1)\n", "// log.error(1)\n"]
    require in TypeScript: ["const a = require('a')\nconsole.error(a)\n", "import { log } from '@/log'\nconst a = require('a')\nlog.error(a)\n"]
  src/log.ts:
    the module would import itself: ["export function warn() { console.error(1) }\n", escalated, import-cycle, itself]
  src/a.js:
    CommonJS: ["const a = require('a')\nmodule.exports = () => console.error(a)\n", escalated, import-conflict, CommonJS]
    exports alone: ["exports.f = () => console.error(1)\n", escalated, import-conflict, CommonJS]
    required already: ["const { log } = require('@/log')\nconsole.error(1)\n", "const { log } = require('@/log')\nlog.error(1)\n"]
    require in a comment: ["// require('a')\n\nconsole.error(1)\n", "// require('a')\n\nimport { log } from '@/log'\n\nlog.error(1)\n"]
  src/a.cjs:
    by its extension: ["console.error(1)\n", escalated, import-conflict, CommonJS]
- forbid: /console\.error\(/
  fix: {strategy: replace_with, find: console.error, replace: log.error, import_line: "const log = require('./log')"}
  src/a.js:
    below the last require: ["'use strict'\nconst a = require('a')\nconst b = 1\nconsole.error(a)\n", "'use strict'\nconst a = require('a')\nconst log = require('./log')\nconst b = 1\nlog.error(a)\n"]
    required too late: ["console.error(1)\nconst log = require('./log')\n", escalated, use-before-declaration]
    in an ES module: ["import a from 'a'\nconsole.error(a)\n", escalated, import-conflict, ES module]
- forbid: /Date\.now\(\)/
  fix: {strategy: replace_with, find: Date.now(), replace: now(), import_line: "import { now } from 'clock'"}
  files: {package.json: '{"dependencies": {"other": "1"}}'}
  src/a.ts:
    an undeclared package: ["x = Date.now()\n", suggested, undeclared-package, "import { now } from 'clock'\nx = now()\n"]
    the variable that it initialises: ["function f() { const now = Date.now() }\n", escalated, import-conflict, another meaning]
- forbid: /Date\.now\(\)/
  fix: {strategy: replace_with, find: Date.now(), replace: now(), import_line: "import { now } from '@time/clock/sub'"}
  files: {package.json: "\uFEFF{\"devDependencies\": {\"@time/clock\": \"1\"}}", src/package.json: "{}"}
  src/a.ts:
    a package declared further up: ["x = Date.now()\n", "import { now } from '@time/clock/sub'\nx = now()\n"]
- forbid: /Math\.random\(\)/
  fix: {strategy: replace_with, find: Math.random(), replace: randomInt(9), import_line: ["import { randomInt } from 'node:crypto'"]}
  files: {package.json: "{}"}
  src/a.ts:
    a built-in module: ["x = Math.random()\n", "import { randomInt } from 'node:crypto'\nx = randomInt(9)\n"]
    there without its prefix: ["import { randomInt } from 'crypto'\nx = Math.random()\n", "import { randomInt } from 'crypto'\nx = randomInt(9)\n"]
- forbid: /pipes\.quote/
  fix: {strategy: replace_with, find: pipes.quote, replace: shlex.quote, import_line: import shlex}
  src/a.py:
    shebang, coding and docstring: ["#!/usr/bin/env python\n# -*- coding: utf-8 -*-\n\"\"\"Doc.\"\"\"\nx = pipes.quote(a)\n", "#!/usr/bin/env python\n# -*- coding: utf-8 -*-\n\"\"\"Doc.\"\"\"\n\nimport shlex\n\nx = shlex.quote(a)\n"]
    a comment above the docstring: ["# Note.\nr'''Doc\nimport a\n'''\n\nx = pipes.quote(a)\n", "# Note.\nr'''Doc\nimport a\n'''\n\nimport shlex\n\nx = shlex.quote(a)\n"]
    a docstring in two parts: ["'Doc' 'more'\nx = pipes.quote(a)\n", "'Doc' 'more'\n\nimport shlex\n\nx = shlex.quote(a)\n"]
    a licence of several lines: ["# Copyright A\n# All rights reserved.\n\nx = pipes.quote(a)\n", "# Copyright A\n# All rights reserved.\n\nimport shlex\n\nx = shlex.quote(a)\n"]
    a use above the last import: ["import pipes\n\nx = pipes.quote(a)\n\nimport os\n", "import pipes\nimport shlex\n\nx = shlex.quote(a)\n\nimport os\n"]
    a use above its own import: ["x = pipes.quote(a)\nimport shlex\n", escalated, use-before-declaration]
    a function above its import: ["def f(): return pipes.quote(a)\nimport shlex\n", "def f(): return shlex.quote(a)\nimport shlex\n"]
    a default above its import: ["def f(b=pipes.quote(a)): pass\nimport shlex\n", escalated, use-before-declaration]
    there among others: ["import os, shlex\nx = pipes.quote(a)\n", "import os, shlex\nx = shlex.quote(a)\n"]
    there under another name: ["import shlex as s\nx = pipes.quote(a)\n", "import shlex\nimport shlex as s\nx = shlex.quote(a)\n"]
    there in another function: ["def f():\n    import shlex\ndef g():\n    return pipes.quote(a)\n", "import shlex\n\n\ndef f():\n    import shlex\ndef g():\n    return shlex.quote(a)\n"]
    there only under a condition: ["if a:\n    import shlex\nx = pipes.quote(a)\n", escalated, import-conflict, "under a condition"]
    there for type checking: ["if TYPE_CHECKING:\n    import shlex\nx = pipes.quote(a)\n", escalated, import-conflict, type only]
    not into a try: ["import os\ntry:\n    import a\nexcept E:\n    pass\nx = pipes.quote(a)\n", "import os\nimport shlex\ntry:\n    import a\nexcept E:\n    pass\nx = shlex.quote(a)\n"]
    below an import in brackets: ["from a import (\n    b,\n)\r\nx = pipes.quote(b)\r\n", "import shlex\n\nfrom a import (\n    b,\n)\r\nx = shlex.quote(b)\r\n"]
    a class of that name: ["from shlex import shlex\nx = pipes.quote(a)\n", escalated, import-conflict, another `shlex`]
    a later local: ["def f():\n    x = pipes.quote(a)\n    shlex = 1\n", escalated, import-conflict, another meaning]
    a with's name: ["with a as shlex:\n    x = pipes.quote(a)\n", escalated, import-conflict, another meaning]
    a class attribute does not reach a method: ["class A:\n    shlex = 1\n    def f(self): return pipes.quote(a)\n", "import shlex\n\n\nclass A:\n    shlex = 1\n    def f(self): return shlex.quote(a)\n"]
    a global that a function sets: ["def f():\n    global shlex\n    shlex = 1\nx = pipes.quote(a)\n", escalated, import-conflict, another meaning]
- forbid: /pipes\.quote/
  fix: {strategy: replace_with, find: pipes.quote, replace: quote, import_line: from shlex import quote, drop_import: import pipes}
  src/a.py:
    drops the old import: ["import os\nimport pipes\n\nx = pipes.quote(os.sep)\n", "import os\nfrom shlex import quote\n\nx = quote(os.sep)\n"]
    keeps an old import in use: ["import pipes\nx = pipes.quote(pipes.a)\n", "import pipes\nfrom shlex import quote\nx = quote(pipes.a)\n"]
    drops a function's own import, with its gap: ["def f():\n    import pipes\n\n    pipes.quote(a)\n", "from shlex import quote\n\n\ndef f():\n    quote(a)\n"]
    keeps the import of a function that still uses it: ["import os\ndef f():\n    import pipes\n    pipes.quote(a)\ndef g():\n    import pipes\n    pipes.a\n", "import os\nfrom shlex import quote\ndef f():\n    quote(a)\ndef g():\n    import pipes\n    pipes.a\n"]
    keeps an import that tests for a package: ["import os\ndef f():\n    try:\n        import pipes\n        pipes.quote(a)\n    except ImportError:\n        g()\n", "import os\nfrom shlex import quote\ndef f():\n    try:\n        import pipes\n        quote(a)\n    except ImportError:\n        g()\n"]
    keeps an import that is all of its block: ["import os\ndef f():\n    if a:\n        import pipes\n    pipes.quote(a)\n", "import os\nfrom shlex import quote\ndef f():\n    if a:\n        import pipes\n    quote(a)\n"]
    in order in a continued line: ["from shlex import join, \\\n    split\nx = pipes.quote(a)\n", "from shlex import join, quote, \\\n    split\nx = quote(a)\n"]
    drops one of several: ["import os, pipes\nx = pipes.quote(a)\n", "import os\nfrom shlex import quote\nx = quote(a)\n"]
- forbid: /ioutil\.ReadFile/
  fix: {strategy: replace_with, find: ioutil.ReadFile, replace: os.ReadFile, import_line: 'import "os"'}
  src/a.go:
    takes the old one's place: ["package a\n\nimport \"io/ioutil\"\n\nvar b, _ = ioutil.ReadFile(p)\n", "package a\n\nimport \"os\"\n\nvar b, _ = os.ReadFile(p)\n"]
    sorted into a group: ["package a\n\nimport (\n\t\"io/ioutil\"\n\t\"time\"\n\n\t\"x.test/y\"\n)\n\nvar b, _ = ioutil.ReadFile(y.P(time.Now()))\n", "package a\n\nimport (\n\t\"os\"\n\t\"time\"\n\n\t\"x.test/y\"\n)\n\nvar b, _ = os.ReadFile(y.P(time.Now()))\n"]
    there in a group: ["package a\n\nimport (\n\t\"io/ioutil\"\n\t\"os\"\n)\n\nvar b, _ = ioutil.ReadFile(os.Args[0], ioutil.Discard)\n", "package a\n\nimport (\n\t\"io/ioutil\"\n\t\"os\"\n)\n\nvar b, _ = os.ReadFile(os.Args[0], ioutil.Discard)\n"]
    below the package clause: ["//go:build linux\n\n// Package a reads.\npackage a\n\nvar b, _ = ioutil.ReadFile(p)\n", "//go:build linux\n\n// Package a reads.\npackage a\n\nimport \"os\"\n\nvar b, _ = os.ReadFile(p)\n"]
    a local of that name: ["package a\n\nfunc f(os string) { ioutil.ReadFile(os) }\n", escalated, import-conflict, another meaning]
- forbid: /log\.Print\(/
  fix: {strategy: replace_with, find: log.Print, replace: zap.Info, import_line: '"go.uber.org/zap"'}
  files: {go.mod: "module x.test/a\n\nrequire go.uber.org/other v1.0.0\n"}
  src/a.go:
    an undeclared module: ["package a\n\nimport \"log\"\n\nfunc f() { log.Print(1) }\n", suggested, undeclared-package, "package a\n\nimport \"go.uber.org/zap\"\n\nfunc f() { zap.Info(1) }\n"]
- forbid: /\bprintln!/
  fix: {strategy: replace_with, find: println!, replace: info!, import_line: "use log::info;"}
  src/a.rs:
    below inner attributes: ["//! Doc.\n#![deny(warnings)]\n\n/// Runs.\n#[inline]\nfn f() { println!(\"a\"); }\n", "//! Doc.\n#![deny(warnings)]\n\nuse log::info;\n\n/// Runs.\n#[inline]\nfn f() { info!(\"a\"); }\n"]
    below the crate's comment: ["//! Doc.\n//! More.\nfn f() { println!(\"a\"); }\n", "//! Doc.\n//! More.\nuse log::info;\nfn f() { info!(\"a\"); }\n"]
    above an item's attribute: ["#[test]\nfn f() { println!(\"a\"); }\n", "use log::info;\n#[test]\nfn f() { info!(\"a\"); }\n"]
    there in a list: ["use log::{self, info};\nfn f() { println!(\"a\"); }\n", "use log::{self, info};\nfn f() { info!(\"a\"); }\n"]
    there by a star: ["use log::*;\nfn f() { println!(\"a\"); }\n", "use log::*;\nfn f() { info!(\"a\"); }\n"]
    in an inline module: ["use a::b;\nmod m {\n    fn f() { println!(\"a\"); }\n}\n", "use a::b;\nmod m {\n    use log::info;\n    fn f() { info!(\"a\"); }\n}\n"]
    from another crate: ["use tracing::info;\nfn f() { println!(\"a\"); }\n", escalated, import-conflict, another `info`]
    there for tests only: ["#[cfg(test)]\nuse log::info;\nfn f() { println!(\"a\"); }\n", escalated, import-conflict]
- forbid: /\bprintln!/
  fix: {strategy: replace_with, find: println!, replace: "log::info!"}
  files: {Cargo.toml: "[package]\nname = \"a\"\n[dependencies]\nserde = \"1\"\n"}
  src/a.rs:
    an undeclared crate by its path: ["fn f() { println!(\"a\"); }\n", suggested, undeclared-package, "fn f() { log::info!(\"a\"); }\n"]
- forbid: /new Vector</
  fix: {strategy: replace_with, find: Vector, replace: ArrayList, import_line: import java.util.ArrayList;}
  src/A.java:
    below the package: ["/* Copyright A */\npackage a;\n\n/** Doc. */\nclass A { Object a = new Vector<>(); }\n", "/* Copyright A */\npackage a;\n\nimport java.util.ArrayList;\n\n/** Doc. */\nclass A { Object a = new ArrayList<>(); }\n"]
    below the last import: ["package a;\nimport java.util.Vector;\nclass A { Object a = new Vector<>(); }\n", "package a;\nimport java.util.ArrayList;\nimport java.util.Vector;\nclass A { Object a = new ArrayList<>(); }\n"]
    there by a star: ["import java.util.*;\nclass A { Object a = new Vector<>(); }\n", "import java.util.*;\nclass A { Object a = new ArrayList<>(); }\n"]
    a class of that name: ["class ArrayList { Object a = new Vector<>(); }\n", escalated, import-conflict, another meaning]
- require: /import ['"]server-only['"]/
  fix: {strategy: add_import, import_line: "import 'server-only'"}
  src/a.ts:
    a pattern that asks for the import: ["import a from 'a'\nexport const b = a", "import a from 'a'\nimport 'server-only'\nexport const b = a"]
    an empty file: ["", "import 'server-only'\n"]
    a last import with no line end: ["import a from 'a'", "import a from 'a'\nimport 'server-only'"]
- require: /from __future__ import annotations/
  fix: {strategy: add_import, import_line: from __future__ import annotations}
  src/a.py:
    a future import goes first: ["\"\"\"Doc.\"\"\"\nimport os\n", "\"\"\"Doc.\"\"\"\n\nfrom __future__ import annotations\n\nimport os\n"]
- require: /import React/
  fix: {strategy: add_import, import_line: "import React from 'react'"}
  src/a.jsx:
    an import that is asked for: ["export const A = () => <a />\n", "import React from 'react'\nexport const A = () => <a />\n"]
- require: /['"]use strict['"]/
  fix: {strategy: add_import, import_line: "'use strict'"}
  src/a.js:
    a directive goes first: ["#!/bin/node\nconst a = require('a')\n", "#!/bin/node\n'use strict'\nconst a = require('a')\n"]
- require: /#!\[no_std\]/
  fix: {strategy: add_import, import_line: "#![no_std]"}
  src/lib.rs:
    an inner attribute goes first: ["//! Doc.\nuse a::b;\n", "//! Doc.\n#![no_std]\nuse a::b;\n"]
- require: /SPDX-License-Identifier/
  fix: {strategy: add_import, import_line: "// SPDX-License-Identifier: MIT"}
  src/a.ts:
    a comment that is asked for: ["import a from 'a'\n", "// SPDX-License-Identifier: MIT\nimport a from 'a'\n"]
- require: /requireUser/
  fix: {strategy: add_import, import_line: "import { requireUser } from './auth'"}
  src/a.ts:
    an import that nothing uses is hollow: ["router.get('/a', list)\n", escalated, no-change]
- require: /rateLimit/
  fix: {strategy: replace_with, find: "router.get(", replace: "/* rateLimit */ router.get("}
  src/a.ts:
    a comment is hollow: ["router.get('/a', list)\n", escalated, still-violates]
- require: /require\('node:path'\)/
  fix: {strategy: add_import, import_line: "var path = require('node:path')"}
  src/a.js:
    a parameter elsewhere: ["var f = path.join('a');\nfunction g(path) { return path }\n", "var path = require('node:path');\nvar f = path.join('a');\nfunction g(path) { return path }\n"]
- forbid: /\bmoment\(/
  fix: {strategy: replace_with, find: moment(, replace: dayjs(, import_line: "import dayjs from 'dayjs'"}
  src/a.ts:
    there as a namespace: ["import * as dayjs from 'dayjs'\nmoment()\n", "import * as dayjs from 'dayjs'\ndayjs()\n"]
    there as the default by name: ["import { default as dayjs } from 'dayjs'\nmoment()\n", "import { default as dayjs } from 'dayjs'\ndayjs()\n"]
    there by import equals: ["import dayjs = require('dayjs')\nmoment()\n", "import dayjs = require('dayjs')\ndayjs()\n"]
    there by a dynamic import: ["const dayjs = await import('dayjs')\nmoment()\n", escalated, import-conflict, another meaning]
    an import with attributes: ["import a from './a.json' with { type: 'json' }\nmoment()\n", "import a from './a.json' with { type: 'json' }\nimport dayjs from 'dayjs'\ndayjs()\n"]
    not into a declared module: ["declare module 'a' {\n  import b from 'b'\n}\nmoment()\n", "import dayjs from 'dayjs'\ndeclare module 'a' {\n  import b from 'b'\n}\ndayjs()\n"]
    a type of that name: ["enum dayjs {}\nmoment()\n", escalated, import-conflict, another meaning]
    a constructor's parameter: ["class A { constructor(private dayjs: B) { moment() } }\n", escalated, import-conflict, another meaning]
    below a guarded line: ["import a from 'a'\n;[1].map(() => moment())\n", "import a from 'a'\nimport dayjs from 'dayjs'\n;[1].map(() => dayjs())\n"]
    below two directives and a comment: ["'use client' // Why.\n\"use strict\"\nmoment()\n", "'use client' // Why.\n\"use strict\"\nimport dayjs from 'dayjs'\ndayjs()\n"]
    a licence in a block with no gap: ["/*\n * (c) 2020 Shop. All rights reserved.\n */\nmoment()\n", "/*\n * (c) 2020 Shop. All rights reserved.\n */\nimport dayjs from 'dayjs'\ndayjs()\n"]
    leading blank lines: ["\n\nmoment()\n", "import dayjs from 'dayjs'\n\n\ndayjs()\n"]
- forbid: /\bmoment\(/
  fix: {strategy: replace_with, find: moment(, replace: dayjs(, import_line: "import dayjs from 'dayjs'"}
  files: {package.json: '{"type": "commonjs", "dependencies": {"dayjs": "1"}}'}
  src/a.js:
    a required value that is called: ["const app = require('express')()\nmoment()\n", escalated, import-conflict, CommonJS]
- forbid: /\bold\(/
  fix: {strategy: replace_with, find: old(, replace: fresh(, import_line: "import { fresh } from '../lib/fresh'"}
  files: {lib/fresh.ts: "export const fresh = 1\n", src/b.ts: "export {}\n"}
  src/a.ts:
    a relative path that leads to its file: ["old()\n", "import { fresh } from '../lib/fresh'\nfresh()\n"]
  src/deep/a.ts:
    a relative path that is meant for another folder: ["old()\n", "import { fresh } from '../../lib/fresh'\nfresh()\n"]
- forbid: /\bold\(/
  pattern: {strategy: replace_with, find: 'old\(', replace_pattern: fresh(, add_import: from .util import fresh, import_from: src/app/b.py}
  src/app/views/a.py:
    a learnt import is rebased: ["old()\n", "from ..util import fresh\n\nfresh()\n"]
    there by its full name: ["from app.util import fresh\nold()\n", "from app.util import fresh\nfresh()\n"]
- forbid: /\bold\(/
  pattern: &moved {strategy: replace_with, find: 'old\(', replace_pattern: fresh(, add_import: from app.util import fresh}
  files: {src/app/__init__.py: "", src/app/util.py: "x = 1\n", src/app/text.py: "def fresh(): ...\n", src/app/b.py: "from app.text import fresh\n"}
  src/app/a.py:
    a learnt import follows its name to where others import it from: ["old()\n", "from app.text import fresh\n\nfresh()\n"]
- forbid: /\bold\(/
  pattern: *moved
  files: {src/app/__init__.py: "", src/app/util.py: "x = 1\n", src/app/b.py: "from one import fresh\n", src/app/c.py: "from two import fresh\n"}
  src/app/a.py:
    a learnt import whose name has two new sources: ["old()\n", escalated, import-source]
- forbid: /\bbytes_type\b/
  fix: {strategy: replace_with, find: bytes_type, replace: bytes, drop_import: from util import bytes_type}
  src/a.py:
    an import that is dropped is not renamed: ["from util import u, bytes_type\nf(u, bytes_type)\n", "from util import u\nf(u, bytes)\n"]
- forbid: /\bold\(/
  fix: {strategy: replace_with, find: old, replace: fresh, import_line: from lib import fresh, or_import: from compat import fresh}
  src/a.py:
    the other import will do: ["from compat import fresh\n\nold()\n", "from compat import fresh\n\nfresh()\n"]
    with neither, the first is added: ["old()\n", "from lib import fresh\n\nfresh()\n"]
    a third will not do: ["from cards import fresh\n\nold()\n", escalated, import-conflict, another]
