# Code near each rule's edge. `leaves` is not a violation, `escalates` is one that must not be edited,
# and `fixes` holds pairs of before and after.
PYTHON-BREAKPOINT:
  leaves:
    - "if options.debug:\n    import pdb\n    pdb.set_trace()\n"
    - "def breakpoint():\n    save()\nbreakpoint()\n"
    - "session.breakpoint()\nstop = breakpoint()\n# breakpoint()\nbreakpoint()  # noqa: T100\n"
  escalates:
    - "'''\nbreakpoint()\n'''\n"
  fixes:
    - ["if empty:\n    breakpoint()\n", "if empty:\n    pass\n"]
    - ["import os\nimport pdb\n\npdb.set_trace()\nos.sync()\n", "import os\n\nos.sync()\n"]
    - ["def save():\n    import pdb; pdb.set_trace()\n    write()\n", "def save():\n    write()\n"]
PYTHON-NOT-IN:
  leaves:
    - "if a is not b in c:\n    pass\n"
    - "'''\nif not stored in the cache, fetch it\n'''\n"
    - ">>> if not a in b:\n"
  fixes:
    - ["if n > 1 and not a in b or c:\n    pass\n", "if n > 1 and a not in b or c:\n    pass\n"]
    - ["if not str(row['a b'])[:1].upper() in kinds:\n    pass\n", "if str(row['a b'])[:1].upper() not in kinds:\n    pass\n"]
PYTHON-OBJECT-BASE:
  leaves:
    - "class A(Base, object):\n    pass\n"
    - "def extend(object):\n    class A(object):\n        pass\n"
    - "from model import object\nclass A(object):\n    pass\n"
  escalates: ["'''\nclass A(object):\n'''\n"]
PYTHON-LOG-WARN:
  leaves:
    - "import warnings\nwarnings.warn('old')\n"
    - "log = logging.getLogger()\nself.log.warn('x')\nreporter.warn('x')\n"
PYTHON-BARE-EXCEPT:
  leaves:
    - "try:\n    a()\nexcept:\n    undo()\n\n    raise\n"
    - "try:\n    a()\nexcept:  # noqa: E722\n    pass\n"
  fixes:
    - ["try:\n    a()\nexcept:\n    b()\nif c:\n    raise\n", "try:\n    a()\nexcept Exception:\n    b()\nif c:\n    raise\n"]
    # A long handler, on which an optional group inside a loop would not finish.
    - - "try:\n    a()\nexcept:\n    first_step_of_many()\n    second_step_of_many()\n\n    third_step_of_many()\n    fourth_step_of_many()\n    fifth_step_of_many()\n    sixth_step_of_many()\n    last_step_of_many()\n"
      - "try:\n    a()\nexcept Exception:\n    first_step_of_many()\n    second_step_of_many()\n\n    third_step_of_many()\n    fourth_step_of_many()\n    fifth_step_of_many()\n    sixth_step_of_many()\n    last_step_of_many()\n"
PYTHON-IS-NONE:
  leaves: ["rows = query.filter(User.name == None)\n", "if query.filter(User.name == None):\n    pass\n"]
PYTHON-IS-NOT-NONE:
  leaves: ["if query.filter(User.name != None):\n    pass\n"]
PYTHON-NOT-IMPLEMENTED:
  leaves: ["raise NotImplementedError\n", "def __eq__(a, b):\n    return NotImplemented\n"]
PYTHON-UTCNOW:
  leaves: ["now = arrow.utcnow()\n"]
  escalates: ["from datetime import datetime\nfrom django.utils import timezone\nnow = datetime.utcnow()\n"]
PYTHON-UTCNOW-MODULE:
  leaves: ["now = clock.datetime.datetime.utcnow()\n"]

SECURITY-BUFFER-FROM:
  leaves:
    - "new Buffer(input);\nnew Buffer([1, 2].length);\nnew Buffer('ab'.length);\n"
    - "import { Buffer } from './editor/buffer';\nconst page = new Buffer('text');\n"
    - "import { Buffer } from 'text-buffer';\nconst page = new Buffer('text');\n"
  escalates: ["class Buffer {}\nnew Buffer('text');\n"]
  fixes:
    - ["const hex = new Buffer([1, 2]).toString('hex');\n", "const hex = Buffer.from([1, 2]).toString('hex');\n"]
    - ["const { Buffer } = require('node:buffer');\nnew Buffer('a');\n", "const { Buffer } = require('node:buffer');\nBuffer.from('a');\n"]
SECURITY-BUFFER-ALLOC:
  leaves: ["new Buffer(size);\n", "const Buffer = require('../ring-buffer');\nconst ring = new Buffer(16);\n"]
SECURITY-HAS-OWN:
  leaves: ["a?.hasOwnProperty(k);\nObject.prototype.hasOwnProperty.call(a, k);\n"]
  fixes:
    - ["if (n * 2 / 3 && !(a || b).hasOwnProperty(k)) go();\n", "if (n * 2 / 3 && !Object.prototype.hasOwnProperty.call((a || b), k)) go();\n"]
SECURITY-NOOPENER-JSX:
  leaves:
    - "<a target=\"_blank\" hidden={n > 1} rel=\"nofollow\">x</a>;\n"
    - "<a target=\"_blank\" {...props}>x</a>;\n"
    - "const html = '<a target=\"_blank\">x</a>';\n"
  fixes:
    - ["<a\n  target=\"_blank\"\n  onClick={() => go()}\n>x</a>;\n", "<a\n  target=\"_blank\"\n  onClick={() => go()}\n  rel=\"noopener\"\n>x</a>;\n"]
SECURITY-NOOPENER-HTML:
  leaves:
    - "<a target=\"_blank\" v-if=\"n > 1\" :rel=\"kind\">x</a>\n"
    - "<a REL=\"opener\"\n   target=\"_blank\">x</a>\n"
    - "<a target=\"_blank\" {% if ad %}rel=\"sponsored\"{% endif %}>x</a>\n"
    - "<form target=\"_blank\"></form><a data-target=\"_blank\">x</a>\n"
SECURITY-CDN-HTTPS:
  leaves: ["<script src=\"http://intranet/app.js\"></script>;\n", "<svg xmlns=\"http://www.w3.org/2000/svg\" />;\n"]
SECURITY-TLS-NODE:
  leaves: ["// rejectUnauthorized: false\n/**\n * rejectUnauthorized: false\n */\n"]
SECURITY-TLS-PYTHON:
  leaves: ["claims = jwt.decode(token, verify=False)\n"]
SECURITY-YAML-LOAD:
  leaves: ["yaml.load(text, Loader=Mine)\n", "yaml = YAML()\nyaml.load(text)\n"]
  fixes:
    - ["docs = yaml.load_all(open(path, 'rb'))\n", "docs = yaml.safe_load_all(open(path, 'rb'))\n"]
SECURITY-HTTP-TIMEOUT:
  leaves:
    - "import requests\nrequests.get(url, **options)\nrequests.get(\n    url,\n    timeout=5,\n)\n"
    - "requests = {}\nrequests.get(key)\n"
  fixes:
    - - "import requests\nreply = requests.post(\n    url,\n    data=body,\n)\n"
      - "import requests\nreply = requests.post(\n    url,\n    data=body,\n    timeout=30,\n)\n"

TESTS-ONLY:
  leaves: ["query.only('name');\n// it.only('a', f);\nlint('go(); it.only(a, f)');\n"]
  escalates: ["const code = `\nit.only('a', f);\n`;\n"]
  fixes:
    - ["test.concurrent.only('a', f);\nit.only.each([1])('b', f);\n", "test.concurrent('a', f);\nit.each([1])('b', f);\n"]
    - ["cases.forEach((c) => it.only(c.name, f));\nsetUp(); it.only('b', f);\n", "cases.forEach((c) => it(c.name, f));\nsetUp(); it('b', f);\n"]
TESTS-FOCUS:
  leaves: ["fit(points, 3);\n", "import { fit } from '@jest/globals';\nfit('a', () => {});\n"]
TESTS-DEBUG-CALL:
  leaves:
    - "const page = new PlayerPage();\npage.pause();\n"
    - "test('a', ({ page }) => {\n  player.page.pause();\n});\n"
    - "cy.pause()\n  .get('a');\n"
  fixes:
    - ["test('a', async ({ page }) => {\n  await page.pause();\n  await go();\n});\n", "test('a', async ({ page }) => {\n  await go();\n});\n"]
    - - "import { render, screen } from '@testing-library/react';\nrender(app);\nscreen.debug();\n"
      - "import { render } from '@testing-library/react';\nrender(app);\n"
TESTS-CALLED-ALIAS:
  leaves: ["expect(f).toBeCalledOnce();\n"]
  fixes:
    - ["expect(f).not.toBeCalled();\nexpect(f)\n  .toBeCalledTimes(2);\n", "expect(f).not.toHaveBeenCalled();\nexpect(f)\n  .toHaveBeenCalledTimes(2);\n"]
TESTS-STRICT-EQUAL:
  leaves:
    - "const { assert } = require('chai');\nassert.equal(a, 1);\n"
    - "const assert = require('assert').strict;\nassert.equal(a, 1);\n"
    - "const assert = require('assert');\nassert.equal(error, null);\n"
TESTS-UNITTEST-ALIAS:
  leaves: ["class A:\n    def assertEqual(self, a, b):\n        self.assertEquals(a, b)\n"]
TESTS-YIELD-FIXTURE:
  leaves: ["fixture = getattr(pytest, 'yield_fixture', None) or pytest.yield_fixture\n"]
TESTS-MOCK-ASSERT:
  leaves: ["assert save.called_with(1), 'not saved'\n", "assert save.called\n"]

WEB-DEBUGGER:
  leaves:
    - "const { debugger: d } = contents;\ncontents.debugger;\n"
    - "class Page {\n  debugger;\n  open() { this.debugger = attach(); }\n}\n"
    - "const session = contents.\n  debugger;\n"
    - "if (options.debug) {\n  debugger;\n}\n"
    - "// eslint-disable-next-line no-debugger\ndebugger;\n"
  fixes:
    - ["if (empty) debugger;\nsave();\n", "if (empty) {}\nsave();\n"]
WEB-STRICT-TYPEOF:
  leaves: ["typeof a == kind;\n", "typeof a === 'string';\n"]
  fixes:
    - ["typeof a != 'string' && b == null;\n", "typeof a !== 'string' && b == null;\n"]
WEB-SUBSTR:
  leaves: ["s.substr(1, 2);\ns.substr(...range);\ns.substr(s.indexOf(')'), 2);\n"]
  escalates: ["s.substr(s.search(/\\)/), 2);\n"]
  fixes:
    - ["const id = path\n  .trim()\n  .substr(path.indexOf(':') + 1);\n", "const id = path\n  .trim()\n  .slice(path.indexOf(':') + 1);\n"]
WEB-ARRAY-LITERAL:
  leaves: ["new Array(3);\n"]
  fixes:
    - ["go()\nnew Array().concat(a)\n", "go()\n;[].concat(a)\n"]
WEB-INCLUDES:
  leaves: ["a.indexOf(b, 2) !== -1;\n"]
  escalates: ["a.indexOf(b) !== -1 + c;\n"]
WEB-RADIX:
  leaves: ["parseInt('0x1f');\nparseInt(a, 16);\nlexer.parseInt(a);\n"]
WEB-THROW-ERROR:
  leaves: ["throw error;\n"]
  fixes:
    - ["throw 'No user ' + id;\n", "throw new Error('No user ' + id);\n"]
WEB-CONSOLE-LOG:
  leaves: ["console.log(error);\n"]
WEB-BUTTON-TYPE:
  leaves:
    - "<button onClick={go} disabled={n > 1} type=\"submit\">x</button>;\n"
    - "<button onClick={go} {...props}>x</button>;\n"
