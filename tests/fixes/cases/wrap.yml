- forbid: /innerHTML = (?!clean)/
  fix: {strategy: wrap_with, find: '/innerHTML = ([^;\n]+)/', wrap_pattern: "clean({captured})"}
  src/a.ts:
    the captured value: ["a.innerHTML = b + 'é😀';\n", "a.innerHTML = clean(b + 'é😀');\n"]
    a value over lines: ["a.innerHTML = f(\n  b,\n)\n", "a.innerHTML = clean(f(\n  b,\n))\n"]
    a sum that goes on below: ["a.innerHTML = b\n  + c\n", "a.innerHTML = clean(b\n  + c)\n"]
    a chain that goes on below: ["a.innerHTML = b\n  .map(f)\n  .join('')\n", "a.innerHTML = clean(b\n  .map(f)\n  .join(''))\n"]
    a semicolon in a string: ["a.innerHTML = '&nbsp;' + b;\n", "a.innerHTML = clean('&nbsp;' + b);\n"]
    a trailing comment: ["a.innerHTML = b // Why.\n", "a.innerHTML = clean(b) // Why.\n"]
    a capture that runs past a brace: ["if (c) { a.innerHTML = b }\n", "if (c) { a.innerHTML = clean(b) }\n"]
    in a comment: ["// a.innerHTML = b\n", escalated, false-match, string or comment]
- forbid: /(?<!safe\()req\.query\.\w+/
  fix: {strategy: wrap_with, wrap_pattern: "safe({captured})"}
  src/a.ts:
    the match: ["f(req.query.a, req.query.b.trim())\n", "f(safe(req.query.a), safe(req.query.b).trim())\n"]
    assigned to: ["req.query.a = 1\n", escalated, unfit-capture, assigned to]
    counted up: ["req.query.a++\n", escalated, unfit-capture, assigned to]
    deleted: ["delete req.query.a\n", escalated, unfit-capture, assigned to]
    another object's member: ["f(ctx.req.query.a)\n", escalated, unfit-capture]
- forbid: /(?<!await )\bsave\(/
  fix: {strategy: wrap_with, wrap_pattern: "await {captured}"}
  src/a.ts:
    a match that is the start of a call: ["async function f() { save(a).id }\n", "async function f() { (await save(a)).id }\n"]
- forbid: /(?<!retry\(\(\) => )\bfetch\b/
  fix: {strategy: wrap_with, find: '/fetch\(.*\)/', wrap_pattern: "retry(() => {captured})"}
  src/a.ts:
    a greedy match stops at the call: ["f(fetch(a), g(b))\n", "f(retry(() => fetch(a)), g(b))\n"]
    an await would leave its function: ["async function f() { fetch(await a) }\n", escalated, compile-error]
- forbid: /os\.system\((?!quote)/
  fix: {strategy: wrap_with, find: '/os\.system\((.+)\)/', wrap_pattern: "quote({captured})", import_line: from shlex import quote}
  src/a.py:
    an argument: ["import os\nprint(os.system(a + b))\n", "import os\nfrom shlex import quote\nprint(os.system(quote(a + b)))\n"]
- forbid: &open /router\.(get|post)\(\s*'[^']*',(?!\s*auth)/
  fix: {strategy: wrap_with, wrap_pattern: auth}
  src/a.ts:
    on one line: ["router.get('/a', list); router.post('/é', (q, s) => s.end())\n", "router.get('/a', auth, list); router.post('/é', auth, (q, s) => s.end())\n"]
    where the rule wants it: ["router.post('/a', parse, create)\n", "router.post('/a', auth, parse, create)\n"]
    CRLF and tabs: ["router.get(\r\n\t'/a',\r\n\tlist\r\n)\r\n", "router.get(\r\n\t'/a',\r\n\tauth,\r\n\tlist\r\n)\r\n"]
    a comment stays with its handler: ["router.get(\n  '/a',\n  // Lists.\n  list,\n)\n", "router.get(\n  '/a',\n  auth,\n  // Lists.\n  list,\n)\n"]
    a chain: ["router.get('/a', list).use(b)\n", "router.get('/a', auth, list).use(b)\n"]
    spread handlers: ["router.get('/a', ...handlers)\n", "router.get('/a', auth, ...handlers)\n"]
    in a string: ["t = \"router.get('/a', list)\"\n", escalated, false-match, string or comment]
- forbid: /router\.post\((?!.*auth)/
  fix: {strategy: wrap_with, wrapper: auth, position: before_handler}
  src/a.ts:
    after other middleware: ["router.post('/a', parse, create)\n", "router.post('/a', parse, auth, create)\n"]
    a path alone: ["router.post(path)\n", escalated, unclear-place, handler]
    options last: ["router.post('/a', create, { b: 1 })\n", escalated, unclear-place, handler]
- forbid: /(router\.get|HandleFunc)\((?!.*guard)/
  fix: {strategy: wrap_with, wrapper: guard, position: around}
  src/a.ts:
    around the handler: ["router.get('/a', async (q, s) => {\n  s.end()\n})\n", "router.get('/a', guard(async (q, s) => {\n  s.end()\n}))\n"]
  src/a.go:
    around the handler: ["package a\n\nfunc f() { http.HandleFunc(\"/a\", list) }\n", "package a\n\nfunc f() { http.HandleFunc(\"/a\", guard(list)) }\n"]
- forbid: /(?<!guard\()JSON\.parse\(\w+\)/
  fix: {strategy: wrap_with, wrapper: guard, position: around}
  src/a.ts:
    around a call that has no handler: ["x = JSON.parse(a)\n", "x = guard(JSON.parse(a))\n"]
- forbid: /router\.get\((?![^;]*audit)/
  fix: {strategy: wrap_with, wrapper: audit, position: after}
  src/a.ts:
    after the handler: ["router.get('/a', list);\n", "router.get('/a', list, audit);\n"]
    after a trailing comma: ["router.get(\n  '/a',\n  list, // Lists.\n);\n", "router.get(\n  '/a',\n  list, // Lists.\n  audit,\n);\n"]
- forbid: /router\.post\('[^']*', (?!limit)/
  fix: {strategy: wrap_with, wrap_pattern: "limit({ max: 5 })"}
  src/a.ts:
    a call that makes middleware: ["router.post('/a', create)\n", "router.post('/a', limit({ max: 5 }), create)\n"]
- require: /auth\b/
  fix: {strategy: wrap_with, wrap_pattern: auth, import_line: "import { auth } from './m'"}
  src/a.ts:
    every route, with no example: ["router.get('/a', list)\napp.post('/b', make)\ncache.get('a', make)\n", "import { auth } from './m'\nrouter.get('/a', auth, list)\napp.post('/b', auth, make)\ncache.get('a', make)\n"]
    a chained route: ["router.get('/a', list)\nrouter.route('/b').get(list)\n", "import { auth } from './m'\nrouter.get('/a', auth, list)\nrouter.route('/b').get(auth, list)\n"]
    a route of a chain: ["router.get('/a', list).post('/b', make)\n", "import { auth } from './m'\nrouter.get('/a', auth, list).post('/b', auth, make)\n"]
    a router by another name: ["const api = Router()\napi.get('/a', list)\nrouter.get('/b', list)\n", "import { auth } from './m'\nconst api = Router()\napi.get('/a', auth, list)\nrouter.get('/b', auth, list)\n"]
    no route: ["export default (q) => q\n", escalated, no-match]
- require: /authMiddleware/
  fix: {strategy: wrap_with, wrap_pattern: router.use(authMiddleware), import_line: "import { authMiddleware } from './m'"}
  src/a.ts:
    before the first route: ["const router = Router()\n\n// Lists.\nrouter.get('/a', list)\nrouter.post('/a', make)\n", "import { authMiddleware } from './m'\nconst router = Router()\n\nrouter.use(authMiddleware)\n// Lists.\nrouter.get('/a', list)\nrouter.post('/a', make)\n"]
    inside a function: ["export function f(router) {\n\trouter.get('/a', list)\n}\n", "import { authMiddleware } from './m'\nexport function f(router) {\n\trouter.use(authMiddleware)\n\trouter.get('/a', list)\n}\n"]
    above a condition: ["const router = Router()\nif (a) {\n  router.get('/a', list)\n}\nrouter.get('/b', list)\n", "import { authMiddleware } from './m'\nconst router = Router()\nrouter.use(authMiddleware)\nif (a) {\n  router.get('/a', list)\n}\nrouter.get('/b', list)\n"]
    before a mounted router: ["const router = Router()\nrouter.use(json())\nrouter.use('/admin', admin)\nrouter.get('/b', list)\n", "import { authMiddleware } from './m'\nconst router = Router()\nrouter.use(json())\nrouter.use(authMiddleware)\nrouter.use('/admin', admin)\nrouter.get('/b', list)\n"]
    before a chained route: ["router.route('/a').get(list)\n", "import { authMiddleware } from './m'\nrouter.use(authMiddleware)\nrouter.route('/a').get(list)\n"]
    in an arrow with no block: ["export default (router) => router.get('/a', list)\n", escalated, unclear-place]
    a router of another name: ["app.get('/a', list)\n", escalated, no-match]
    a second router would stay open: ["router.get('/a', list)\nadminRouter.get('/b', list)\n", escalated, unhandled-sibling, adminRouter]
- forbid: /export default (?!withAuth)/
  fix: {strategy: wrap_with, find: '/export default (.+)/', wrap_pattern: "withAuth({captured})"}
  src/a.ts:
    a name: ["export default handler;\n", "export default withAuth(handler);\n"]
    an arrow over lines: ["export default async (q) => {\n  go()\n}\n", "export default withAuth(async (q) => {\n  go()\n})\n"]
    a function without a name: ["export default function (q) {\n  go()\n}\n", "export default withAuth(function (q) {\n  go()\n})\n"]
    a function whose name is in use: ["export default function f(q) {}\nf.a = 1\n", escalated, unfit-capture]
- forbid: /res\.send\((?!escape)/
  fix: {strategy: wrap_with, find: '/res\.send\(([^)]*)\)/', wrap_pattern: "res.send(escape({captured}))"}
  src/a.js:
    a pattern that spells the call again: ["res.send(f(a) + b)\n", "res.send(escape(f(a) + b))\n"]
    no argument: ["res.send()\n", escalated, unfit-capture]
    two arguments: ["res.send(a, b)\n", escalated, unfit-capture, more than one]
- forbid: /^\s*risky\(\)$/m
  fix: {strategy: wrap_with, wrap_pattern: "with lock:\n    result = {captured}"}
  src/a.py:
    a block around a statement: ["def f():\n    risky()\n    go()\n", "def f():\n    with lock:\n        result = risky()\n    go()\n"]
- require: /@login_required/
  fix: {strategy: wrap_with, find: "@app.route", wrap_pattern: "@login_required"}
  src/a.py:
    a decorator goes below each route: ["@app.route('/a')\ndef a(): pass\n@app.route('/b')\n@app.route('/c')\ndef b(): pass\n", "@app.route('/a')\n@login_required\ndef a(): pass\n@app.route('/b')\n@app.route('/c')\n@login_required\ndef b(): pass\n"]
- require: /@login_required/
  fix: {strategy: wrap_with, find: "def ", wrap_pattern: "@login_required"}
  src/a.py:
    a decorator goes on each function: ["@app.route('/a')\ndef a(): pass\ndef b(): pass\n", "@app.route('/a')\n@login_required\ndef a(): pass\n@login_required\ndef b(): pass\n"]
- require: /authMiddleware/
  example: router.get('/x', authMiddleware, handler)
  fix: {strategy: wrap_with, wrapper: authMiddleware, position: before_handler}
  files: {src/b.ts: "import { authMiddleware } from './m'\nrouter.get('/b', authMiddleware, list)\n"}
  src/a.ts:
    a name that the hint does not import: ["router.get('/a', list)\n", "import { authMiddleware } from './m'\nrouter.get('/a', authMiddleware, list)\n"]
- require: /csrf\(\)/
  fix: {strategy: wrap_with, wrap_pattern: "app.use(csrf());"}
  src/a.js:
    below other middleware: ["const app = express();\napp.use(json());\napp.get('env');\napp.post('/a', make);\n", "const app = express();\napp.use(json());\napp.get('env');\napp.use(csrf());\napp.post('/a', make);\n"]
    before a line that opens with a bracket: ["[1].forEach((a) => app.get(a, f));\n", escalated, unclear-place, no block]
- require: /r\.Use\(auth\)/
  fix: {strategy: wrap_with, wrap_pattern: r.Use(auth)}
  src/a.go:
    a statement: ["package a\n\nfunc f() {\n\tr := New()\n\tr.GET(\"/a\", list)\n}\n", "package a\n\nfunc f() {\n\tr := New()\n\tr.Use(auth)\n\tr.GET(\"/a\", list)\n}\n"]
- forbid: "/innerHTML = (?!clean)/"
  fix: {"strategy": "wrap_with", "find": "/innerHTML = (\\w+)/", "wrap_pattern": "clean({captured})", "import_line": "import { clean } from 'c'"}
  src/a.js:
    a capture that heads a chain: ["a.innerHTML = user.bio\n", suggested, guessed, "import { clean } from 'c'\na.innerHTML = clean(user.bio)\n"]
    a capture that is one operand: ["a.innerHTML = b + c;\n", suggested, guessed, "import { clean } from 'c';\na.innerHTML = clean(b + c);\n"]
    a capture that is the callee: ["a.innerHTML = f(b);\n", suggested, guessed, "import { clean } from 'c';\na.innerHTML = clean(f(b));\n"]
    a capture that is all of the value: ["a.innerHTML = b;\n", "import { clean } from 'c';\na.innerHTML = clean(b);\n"]
- forbid: "/= req\\.query/"
  fix: {"strategy": "wrap_with", "find": "/= (req\\.query\\.\\w+)/", "wrap_pattern": "String({captured})"}
  src/a.js:
    a capture that the regex spells out: ["a = req.query.b.trim()\n", "a = String(req.query.b).trim()\n"]
