WEB-DEBUGGER:
  leaves:
    - "const { debugger: d } = contents;\ncontents.debugger;\nclass Page {\n  debugger;\n}\n"
    - "if (options.debug) {\n  debugger;\n}\n"
    - "debugger; // eslint-disable-line no-debugger\n"
  fixes:
    - ["if (empty) debugger;\nsave(page.debugger);\n", "if (empty) {}\nsave(page.debugger);\n"]
WEB-STRICT-TYPEOF:
  leaves: ["typeof a == kind;\ntypeof a === 'string';\ntypeof a + b == 'string1';\n", "/* eslint eqeqeq: off */\ntypeof a == 'string';\n"]
  fixes:
    - ["`${a}` == 'b' && !a != !b && c == 1;\n", "`${a}` === 'b' && !a !== !b && c == 1;\n"]
    - ["'string' != typeof a && b == null;\ntypeof a == typeof f(b == 1);\n", "'string' !== typeof a && b == null;\ntypeof a === typeof f(b == 1);\n"]
WEB-SUBSTR:
  leaves:
    - "s.substr(1, 2);\ns.substr(...range);\ns.substr(s.search(/\\)/), 2);\ns.substr(0, ...rest);\nf(s.substr);\n"
    - "class Rope {\n  substr(start) {}\n}\nconst tail = (rope) => rope.substr(1);\n"
    - "Rope.prototype.substr = function () {};\nrope.substr(1);\n"
    - "const rope = { substr };\nconst tail = (rope) => rope.substr(1);\n"
    - "import { Rope } from './rope';\nconst a = new Rope();\na.substr(1);\nRope.of('b').substr(1);\n"
    - "import { Rope } from './rope';\nlet a = '';\nif (long) a = new Rope();\na.substr(1);\n"
    - "const { Rope } = require('./rope');\nclass A {\n  constructor() { this.r = new Rope(); }\n  tail() { return this.r.substr(1) + this.substr(1); }\n}\n"
    - "// eslint-disable-next-line unicorn/prefer-string-slice\nconst id = path\n  .trim()\n  .substr(\n1);\n"
    - "const text = require('./text');\ntext.substr(a);\n"
    - "// ts\nconst tail = (rope: Rope) => rope.substr(1);\n"
  fixes:
    - ["const id = path\n  .trim() // why\n  ?.substr(path.indexOf(':') + 1);\n", "const id = path\n  .trim() // why\n  ?.slice(path.indexOf(':') + 1);\n"]
    - ["s.substr(0, 4).substr(0, t.length);\ns.substr(0, n - 1);\n", "s.slice(0, 4).slice(0, t.length);\ns.substring(0, n - 1);\n"]
    - ["import path from 'path';\npath.extname(a).substr(1);\n", "import path from 'path';\npath.extname(a).slice(1);\n"]
    - ["// ts\nconst tail = (s: string) => s.substr(1);\n", "// ts\nconst tail = (s: string) => s.slice(1);\n"]
WEB-SUBSTRING:
  leaves:
    - "s.substring(n);\ns.substring(-1);\ns.substring(4, 2);\ns.substring(0, n - 1);\ns.substring(0, 1);\ns.substring(...range);\n"
    - "class Rope {\n  substring(start) {}\n}\nconst tail = (rope) => rope.substring(1);\n"
  fixes:
    - ["s.substring(root.length).substring(0, 8);\n", "s.slice(root.length).slice(0, 8);\n"]
WEB-ARRAY-LITERAL:
  leaves:
    - "new Array(3);\nArray(...sizes);\nArray(3, ...rest);\nnew Array(3 /* rows */);\nnew Array.Sparse();\n"
    - "const make = (Array) => new Array();\n"
    - "// @flow\nconst rows = new Array<Row>(a, b);\n"
    - "// ts\nclass A { rows = new Array(); ids = new Array<Id>(1, 2); }\n"
  escalates: ["new /* why */ Array(1, 2);\n"]
  fixes:
    - ["go()\nnew Array().concat(a)\n", "go()\n;[].concat(a)\n"]
    - ["f(Array(), new Array, new Array(a, Array(1, 2), ...c));\n", "f([], [], [a, [1, 2], ...c]);\n"]
    - ["// ts\nconst ids = new Array(1, 2);\n", "// ts\nconst ids = [1, 2];\n"]
WEB-INCLUDES:
  leaves:
    - "a.indexOf(b) !== -1 + c;\na.indexOf(b) > 0;\na?.indexOf(b) !== -1;\na?.b.indexOf(c) === -1;\n_.indexOf(a, b) !== -1;\n"
    - "a.lastIndexOf(b, 0) !== -1;\na.findIndex(b) !== -1;\n"
    - "import R from 'ramda';\nR.indexOf(a, b) >= 0;\n"
    - "class List { indexOf(a) {} }\nlist.indexOf(a) > -1;\n"
  suggests:
    - ["if (a.indexOf(b, 2) >= 0 || (c || d).indexOf(e) === -1) go();\n", "if (a.includes(b, 2) || !(c || d).includes(e)) go();\n"]
    - ["a.lastIndexOf(b) === -1;\n", "!a.includes(b);\n"]
    - ["a.indexOf(b?.c) < 0;\n", "!a.includes(b?.c);\n"]
WEB-RADIX:
  leaves:
    - "parseInt('0x1f');\nparseInt(a, 16);\nlexer.parseInt(a);\nparseInt(...args);\nparseInt('0x' + digits);\n"
    - "import { parseInt } from 'lodash';\nparseInt(a);\n"
  suggests:
    - ["Number.parseInt(a) + window.parseInt(b);\n", "Number.parseInt(a, 10) + window.parseInt(b, 10);\n"]
WEB-THROW-ERROR:
  leaves: ["throw error;\nthrow 'a' && error;\nthrow 'a'.error;\n"]
  suggests:
    - ["throw 'No user ' + id;\n", "throw new Error('No user ' + id);\n"]
    - ["throw `No ${id}`\n", "throw new Error(`No ${id}`)\n"]
WEB-CONSOLE-LOG:
  leaves:
    - "console.log('failed', error);\ntry { a(); } catch { console.log('failed'); }\n"
    - "const Term = ({ console }) => {\n  console.log(a);\n};\n"
    - "/* eslint-disable no-console */\n\nconsole.log(a);\n"
WEB-BUTTON-TYPE:
  leaves:
    - "<button onClick={go} disabled={n > 1} type=\"submit\">x</button>;\n"
    - "<><button onClick={go} {...props} /><button>Send</button><Button onClick={go} /></>;\n"
  suggests:
    - ["<button onClick={() => go(type)} data-type=\"a\" />;\n", "<button onClick={() => go(type)} data-type=\"a\" type=\"button\" />;\n"]
