- forbid: /\bold\(/
  fix: {strategy: replace_with, find: old, replace: next, import_line: "import { next } from '@/lib'"}
  src/a.ts:
    into a sorted list: ["import { a, z } from '@/lib'\nold()\n", "import { a, next, z } from '@/lib'\nnext()\n"]
    at the end of an unsorted list: ["import { z, a } from '@/lib'\nold()\n", "import { z, a, next } from '@/lib'\nnext()\n"]
    capitals first where the list has them so: ["import { Z, a, z } from '@/lib'\nold()\n", "import { Z, a, next, z } from '@/lib'\nnext()\n"]
    capitals first where another list has them so: ["import { Y, b } from 'b'\nimport { Z } from '@/lib'\nold()\n", "import { Y, b } from 'b'\nimport { Z, next } from '@/lib'\nnext()\n"]
    by the letters otherwise: ["import { Z } from '@/lib'\nold()\n", "import { next, Z } from '@/lib'\nnext()\n"]
    before the types that end a list: ["import { b, type A } from '@/lib'\nold()\n", "import { b, next, type A } from '@/lib'\nnext()\n"]
    one on each line: ["import {\n  a, // Why.\n  z\n} from '@/lib'\nold()\n", "import {\n  a, // Why.\n  next,\n  z\n} from '@/lib'\nnext()\n"]
    last with no trailing comma: ["import {\r\n\ta\r\n} from '@/lib'\r\nold()\r\n", "import {\r\n\ta,\r\n\tnext\r\n} from '@/lib'\r\nnext()\r\n"]
    beside a default: ["import lib from '@/lib'\nold()\n", "import lib, { next } from '@/lib'\nnext()\n"]
    not beside a namespace: ["import * as lib from '@/lib'\nold()\n", "import * as lib from '@/lib'\nimport { next } from '@/lib'\nnext()\n"]
    not with attributes: ["import { a } from '@/lib' with { type: 'macro' }\nold()\n", "import { a } from '@/lib' with { type: 'macro' }\nimport { next } from '@/lib'\nnext()\n"]
    past an import of types: ["import type { A } from '@/lib'\nimport { b } from '@/lib'\nold()\n", "import type { A } from '@/lib'\nimport { b, next } from '@/lib'\nnext()\n"]
    below an import of types, in its spelling: ["import type {A} from \"./lib.js\";\nimport b from \"b\";\nold();\n", "import type {A} from \"./lib.js\";\nimport {next} from \"./lib.js\";\nimport b from \"b\";\nnext();\n"]
    the quotes of a file with no import: ["old(\"a\");\n", "import { next } from \"@/lib\";\nnext(\"a\");\n"]
- forbid: /\bold\(/
  fix: {strategy: replace_with, find: old, replace: next, import_line: "import { next } from '@/lib';", drop_import: "import { old } from '@/lib'"}
  files: {.prettierrc: "printWidth: 40\n", eslint.config.js: "export default [{ rules: { 'sort-imports': 'error' } }]\n"}
  src/a.ts:
    past the width: ["import { Zeta, aaaaaaa } from '@/lib'\nold()\n", "import {\n  Zeta,\n  aaaaaaa,\n  next,\n} from '@/lib'\nnext()\n"]
    in the order that ESLint is set to: ["import { Z } from '@/lib'\nold()\n", "import { Z, next } from '@/lib'\nnext()\n"]
    in the place of a dropped name: ["import { old } from '@/lib'\nimport b from 'b'\nold()\n", "import { next } from '@/lib'\nimport b from 'b'\nnext()\n"]
- forbid: /\bold\(/
  fix: {strategy: replace_with, find: old, replace: String, drop_import: "import { old } from 'lib'"}
  files: {.prettierrc: "printWidth: 36\n"}
  src/a.ts:
    a list that fits again: ["import {\n  aaaaaa,\n  bbbbb,\n  old,\n} from 'lib'\nold()\n", "import { aaaaaa, bbbbb } from 'lib'\nString()\n"]
    the braces go with their last name: ["import a, { old } from 'lib'\nold(a)\n", "import a from 'lib'\nString(a)\n"]
- forbid: /\bOld\b/
  fix: {strategy: replace_with, find: Old, replace: Next, import_line: "import type { Next } from 'lib'"}
  src/a.ts:
    a type among types: ["import type { A } from 'lib'\nlet a: Old\n", "import type { A, Next } from 'lib'\nlet a: Next\n"]
    a type where another list marks them: ["import { type A } from 'a'\nimport { z } from 'lib'\nlet a: Old\n", "import { type A } from 'a'\nimport { type Next, z } from 'lib'\nlet a: Next\n"]
    a type where the list marks them: ["import { type A, z } from 'lib'\nlet a: Old\n", "import { type A, type Next, z } from 'lib'\nlet a: Next\n"]
- forbid: /\bold\(/
  fix: {strategy: replace_with, find: old, replace: next, import_line: "const { next } = require('lib')"}
  src/a.js:
    into a require: ["const { a, z: y } = require('lib');\nold();\n", "const { a, next, z: y } = require('lib');\nnext();\n"]
    not into a member of the module: ["const { a } = require('lib').inner\nold()\n", "const { a } = require('lib').inner\nconst { next } = require('lib')\nnext()\n"]
    not out of a rest: ["const { a, ...rest } = require('lib')\nold()\n", "const { a, ...rest } = require('lib')\nconst { next } = require('lib')\nnext()\n"]
    not below its use: ["old()\nconst { a } = require('lib')\n", "const { next } = require('lib')\nnext()\nconst { a } = require('lib')\n"]
    var beside var: ["var a = require(\"a\");\nold();\n", "var a = require(\"a\");\nvar { next } = require(\"lib\");\nnext();\n"]
- require: /import \{ next \} from 'lib'/
  fix: {strategy: add_import, import_line: "import { next } from 'lib'"}
  src/a.ts:
    a rule that asks for the very line: ["import { a } from \"lib\"\nnext(a)\n", "import { a } from \"lib\"\nimport { next } from 'lib'\nnext(a)\n"]
- forbid: /\bold\(/
  fix: {strategy: replace_with, find: old, replace: fetch, import_line: from shop.net import fetch}
  files: {src/shop/__init__.py: ""}
  src/shop/a.py:
    constants and classes come first: ["from shop.net import URL, Session, get\n\nold()\n", "from shop.net import URL, Session, fetch, get\n\nfetch()\n"]
    into a relative import of the module: ["from .net import get\n\nold()\n", "from .net import fetch, get\n\nfetch()\n"]
    an alias keeps its statement: ["from .net import get as g\n\nold()\n", "from .net import fetch\nfrom .net import get as g\n\nfetch()\n"]
    one name a statement: ["from shop.net import close\nfrom shop.net import get\n\nold()\n", "from shop.net import close\nfrom shop.net import fetch\nfrom shop.net import get\n\nfetch()\n"]
    after a backslash: ["from shop.net import \\\n    close\n\nold()\n", "from shop.net import \\\n    close, fetch\n\nfetch()\n"]
    not into an import for types: ["if TYPE_CHECKING:\n    from shop.net import A\n\nold()\n", "from shop.net import fetch\n\nif TYPE_CHECKING:\n    from shop.net import A\n\nfetch()\n"]
    a section of its own: ["import os\n\nimport attr\n\n# Near.\nfrom . import b\n\nold()\n", "import os\n\nimport attr\n\nfrom shop.net import fetch\n\n# Near.\nfrom . import b\n\nfetch()\n"]
    sections with no blank lines: ["import os\nimport attr\nfrom . import b\n\nold()\n", "import os\nimport attr\nfrom shop.net import fetch\nfrom . import b\n\nfetch()\n"]
    below a change of the path: ["import sys\n\nsys.path.append('..')\nimport shop.z\n\nold()\n", "import sys\n\nsys.path.append('..')\nimport shop.z\nfrom shop.net import fetch\n\nfetch()\n"]
- forbid: /\bold\(/
  fix: {strategy: replace_with, find: old, replace: len, drop_import: from a import old}
  src/a.py:
    the only import takes its gap along: ["from a import old\n\n\ndef f():\n    old(1)\n", "def f():\n    len(1)\n"]
    the last section leaves the larger gap: ["import os\n\nfrom a import old\n\n\ndef f():\n    old(os)\n", "import os\n\n\ndef f():\n    len(os)\n"]
- forbid: /\bold\(/
  fix: {strategy: replace_with, find: old, replace: min, import_line: use std::cmp::min;, drop_import: use a::old;}
  src/a.rs:
    into a list: ["use std::cmp::{self, max, Ord};\nfn f() { old(); }\n", "use std::cmp::{self, max, min, Ord};\nfn f() { min(); }\n"]
    a single name becomes a list: ["use std::cmp::Ord;\nfn f() { old(); }\n", "use std::cmp::{min, Ord};\nfn f() { min(); }\n"]
    a new list moves behind the single names: ["use std::cmp::max;\nuse std::cmp::z::Y;\nfn f() { old(); }\n", "use std::cmp::z::Y;\nuse std::cmp::{max, min};\nfn f() { min(); }\n"]
    beside a longer path in a list: ["use std::{cmp::max, io};\nfn f() { old(); }\n", "use std::{cmp::max, cmp::min, io};\nfn f() { min(); }\n"]
    not into a public one: ["pub use std::cmp::max;\nfn f() { old(); }\n", "pub use std::cmp::max;\nuse std::cmp::min;\nfn f() { min(); }\n"]
    not under an attribute: ["#[cfg(unix)]\nuse std::cmp::Ord;\nfn f() { old(); }\n", "use std::cmp::min;\n#[cfg(unix)]\nuse std::cmp::Ord;\nfn f() { min(); }\n"]
    sorted into its group: ["use std::io;\n\nuse crate::a;\nfn f() { old(); }\n", "use std::cmp::min;\nuse std::io;\n\nuse crate::a;\nfn f() { min(); }\n"]
    a dropped use takes its attribute: ["#[cfg(unix)]\nuse a::old;\nuse std::cmp::min;\n#[cfg(unix)]\nfn f() { old(); }\n", "use std::cmp::min;\n#[cfg(unix)]\nfn f() { min(); }\n"]
    a last name loses its braces: ["use a::{b, old};\nuse std::cmp::min;\nfn f() { old(); }\n", "use a::b;\nuse std::cmp::min;\nfn f() { min(); }\n"]
- forbid: /log\.Print\(/
  fix: {strategy: replace_with, find: log.Print, replace: zap.Info, import_line: '"go.uber.org/zap"'}
  src/a.go:
    a section of its own: ["package a\n\nimport (\n\t\"log\"\n\t\"os\"\n)\n\nfunc f() { log.Print(os.Args) }\n", "package a\n\nimport (\n\t\"os\"\n\n\t\"go.uber.org/zap\"\n)\n\nfunc f() { zap.Info(os.Args) }\n"]
    a section that is left empty: ["package a\n\nimport (\n\t\"log\"\n\n\t\"x.test/y\"\n)\n\nfunc f() { log.Print(y.A) }\n", "package a\n\nimport (\n\t\"go.uber.org/zap\"\n\t\"x.test/y\"\n)\n\nfunc f() { zap.Info(y.A) }\n"]
- forbid: /\bold\(/
  fix: {strategy: replace_with, find: old, replace: next, import_line: "import { next } from 'lib'"}
  files: {eslint.config.js: "export default [{ rules: { a: ['error', { fixStyle: 'inline-type-imports' }] } }]\n"}
  src/a.ts:
    a value joins types where ESLint wants them marked: ["import type { A, Z } from 'lib'\nold()\n", "import { type A, next, type Z } from 'lib'\nnext()\n"]
    a value joins types that have a line each: ["import type {\n  A,\n  B,\n} from 'lib'\nold()\n", "import {\n  type A,\n  type B,\n  next,\n} from 'lib'\nnext()\n"]
- forbid: /\bwarnings\.warn\(/
  fix: {match: warnings.warn($A), rewrite: print($A), drop_import: import warnings}
  src/a.py:
    the gap goes with an import below a docstring: ["def f():\n    'Doc.'\n    import warnings\n\n    warnings.warn(1)\n", "def f():\n    'Doc.'\n    print(1)\n"]
- forbid: /\bold\(/
  fix: {strategy: replace_with, find: old, replace: next, import_line: "import { next } from 'lib'", drop_import: "import { old } from '*'"}
  src/a.ts:
    where a dropped name stood in an unsorted list: ["import { z, old, a } from 'lib'\nold()\n", "import { z, next, a } from 'lib'\nnext()\n"]
    where a dropped statement stood: ["import { old } from 'a'\nimport b from './b'\nold()\n", "import { next } from 'lib'\nimport b from './b'\nnext()\n"]
    last if that statement stays: ["import { a, old } from 'a'\nimport b from './b'\nold()\n", "import { a } from 'a'\nimport b from './b'\nimport { next } from 'lib'\nnext()\n"]
