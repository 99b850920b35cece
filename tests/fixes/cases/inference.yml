- require: /auth\b/
  example: "import { auth } from '@/m'\nrouter.get('/x', auth, async (req, res) => { ... })\n"
  src/a.ts:
    every verb: ["router.put('/a', f)\nrouter.patch(`/é`, function () {})\nrouter.on('a', f)\n", "import { auth } from '@/m'\nrouter.put('/a', auth, f)\nrouter.patch(`/é`, auth, function () {})\nrouter.on('a', f)\n"]
    before other middleware: ["router.post('/a', parse, make)\n", "import { auth } from '@/m'\nrouter.post('/a', auth, parse, make)\n"]
    over lines: ["router.post(\r\n  '/a',\r\n  make,\r\n)\r\n", "import { auth } from '@/m'\r\nrouter.post(\r\n  '/a',\r\n  auth,\r\n  make,\r\n)\r\n"]
    a path in a variable: ["router.get(path, list)\n", "import { auth } from '@/m'\nrouter.get(path, auth, list)\n"]
    a setting is no route: ["router.get('env')\nrouter.get('/a', list)\n", "import { auth } from '@/m'\nrouter.get('env')\nrouter.get('/a', auth, list)\n"]
    type arguments: ["router.get<P>('/a', list)\n", "import { auth } from '@/m'\nrouter.get<P>('/a', auth, list)\n"]
    a chain of routes: ["router.get('/a', list).post('/b', make)\n", escalated, unhandled-sibling, "chained"]
    a chained route would stay open: ["router.get('/a', list)\nrouter.route('/b').get(list)\n", escalated, unhandled-sibling, chained]
    a second router would stay open: ["router.get('/a', list)\nadminRouter.get('/b', list)\n", escalated, unhandled-sibling, adminRouter]
    spread arguments: ["router.get(...route)\nrouter.get('/a', list)\n", escalated, unclear-place, spread]
    another receiver: ["cache.get('a', make)\n", escalated, no-match, no place]
    a route in a comment: ["// router.get('/a', list)\n", escalated, no-match, no place]
    an ignored route: ["router.get('/a', list)\n// healbot: ignore RULE-001\nrouter.get('/b', list)\n", "import { auth } from '@/m'\nrouter.get('/a', auth, list)\n// healbot: ignore RULE-001\nrouter.get('/b', list)\n"]
- require: /requireUser/
  example: router.get('/x', requireUser, handler)
  files: {src/routes/b.ts: "import { a, requireUser } from '../auth'\nrouter.get('/b', requireUser, a)\n"}
  src/routes/deep/a.ts:
    a borrowed import is rebased: ["router.get('/a', list)\n", "import { requireUser } from '../../auth'\nrouter.get('/a', requireUser, list)\n"]
  src/a.ts:
    rebased upwards: ["router.get('/a', list)\n", "import { requireUser } from './auth'\nrouter.get('/a', requireUser, list)\n"]
- require: /requireUser/
  example: router.get('/x', requireUser, handler)
  src/a.ts:
    no import to borrow: ["router.get('/a', list)\n", escalated, import-source, how to import]
- require: /requireUser/
  example: router.get('/x', requireUser, handler)
  files:
    src/b.ts: "import { requireUser } from './admin/auth'\nf(requireUser)\n"
    src/c.ts: "import { requireUser } from './shop/auth'\nf(requireUser)\n"
  src/a.ts:
    two imports to borrow: ["router.get('/a', list)\n", escalated, import-source, different modules]
- require: /router\.post\(.*csrf/
  example: router.post('/x', csrf, handler)
  src/a.ts:
    a pattern that spells the call: ["import { csrf } from 'a'\nrouter.post('/a', make)\n", "import { csrf } from 'a'\nrouter.post('/a', csrf, make)\n"]
- require: /router\.post\([^)]*csrf/
  src/a.ts:
    no example at all: ["router.post('/a', make)\n", escalated, no-match]
- require: /httpOnly:\s*true/
  example: "res.cookie('token', token, { httpOnly: true, sameSite: 'strict' })"
  src/a.ts:
    no options yet: ["res.cookie('a', b)\n", "res.cookie('a', b, { httpOnly: true })\n"]
    empty options: ["res.cookie(name, 'b', {})\n", "res.cookie(name, 'b', { httpOnly: true })\n"]
    one a line: ["res.cookie('a', b, {\n  secure: true // Why.\n})\n", "res.cookie('a', b, {\n  secure: true, // Why.\n  httpOnly: true\n})\n"]
    a trailing comma: ["res.cookie('a', b, {\n  secure,\n})\n", "res.cookie('a', b, {\n  secure,\n  httpOnly: true,\n})\n"]
    an object as the value: ["res.cookie('a', { b: 1 })\n", "res.cookie('a', { b: 1 }, { httpOnly: true })\n"]
    another value: ["res.cookie('a', b, { httpOnly: false })\n", escalated, conflicting-value, another value]
    a quoted key: ["res.cookie('a', b, { 'httpOnly': isProd })\n", escalated, conflicting-value, another value]
    a shorthand: ["res.cookie('a', b, { httpOnly })\n", escalated, conflicting-value, another value]
    a spread: ["res.cookie('a', b, { ...base })\n", escalated, conflicting-value, spread]
    options in a variable: ["res.cookie('a', b, options)\n", escalated, unclear-place, not clear]
    one unclear place holds the file back: ["res.cookie('a', b)\nres.cookie('c', d, options)\n", escalated, unclear-place, not clear]
    after a status: ["res.cookie('a', b)\nres.status(200).cookie('c', d)\n", escalated, unhandled-sibling, "chained"]
- require: /httpOnly:\s*true/
  example: "res.cookie(name, value, { ..., httpOnly: true })"
  src/a.js:
    an elision among properties: ["res.cookie('a', b, { secure: true })\n", "res.cookie('a', b, { secure: true, httpOnly: true })\n"]
- require: /secure:\s*true/
  example: "app.use(session({ secret, cookie: { secure: true } }))"
  src/a.js:
    a nested property: ["app.use(session({ secret: a }))\napp.use(cors())\n", "app.use(session({ secret: a, cookie: { secure: true } }))\napp.use(cors())\n"]
    into a nested object: ["session({ cookie: { maxAge: 1 } })\n", "session({ cookie: { maxAge: 1, secure: true } })\n"]
- require: /signal/
  example: "fetch(url, { signal: controller.signal })"
  src/a.js:
    a name that the file lacks: ["fetch(a)\n", escalated, import-source, "`controller` is not defined"]
- require: /AbortSignal\.timeout/
  example: "await fetch(url, { signal: AbortSignal.timeout(5000) })"
  src/a.js:
    a global: ["await fetch(a)\n", "await fetch(a, { signal: AbortSignal.timeout(5000) })\n"]
- require: /helmet\(\)/
  example: "import helmet from 'helmet'\napp.use(helmet())\n"
  src/a.js:
    a whole statement is not pasted: ["app.use(cors())\n", escalated, unclear-place]
- require: /rel="noopener/
  example: <a href="..." target="_blank" rel="noopener noreferrer">...</a>
  src/a.tsx:
    an attribute: ["x = <p><a href={b} target=\"_blank\">c</a><b /></p>\n", "x = <p><a href={b} target=\"_blank\" rel=\"noopener noreferrer\">c</a><b /></p>\n"]
    another value: ["x = <a rel=\"me\">c</a>\n", escalated, conflicting-value, another value]
- require: /alt=/
  example: <img src="a.png" alt="A red shoe" />
  src/a.tsx:
    a value that is the example's own: ["x = <img src={a} />\n", escalated, unfilled-placeholder, value of its own]
- require: /timeout=/
  example: requests.get(url, timeout=10)
  src/a.py:
    a keyword: ["requests.get(a)\nrequests.post(\n    a,\n    json=b,\n)\nd.get(a)\n", "requests.get(a, timeout=10)\nrequests.post(\n    a,\n    json=b,\n    timeout=10,\n)\nd.get(a)\n"]
    keywords are spread: ["requests.get(a, **options)\n", escalated, conflicting-value, spread]
- require: /@login_required/
  example: "from auth import login_required\n\n@app.route('/x')\n@login_required\ndef view():\n    ...\n"
  src/a.py:
    a decorator below the route: ["@app.route('/a')\ndef a(): pass\n\n@cache\ndef b(): pass\n\nclass C:\n    @app.post('/c')\n    @cache\n    async def c(self): pass\n", "from auth import login_required\n\n\n@app.route('/a')\n@login_required\ndef a(): pass\n\n@cache\ndef b(): pass\n\nclass C:\n    @app.post('/c')\n    @login_required\n    @cache\n    async def c(self): pass\n"]
    below the last of two routes: ["@app.route('/a')\n@app.route('/b')\ndef a(): pass\n", "from auth import login_required\n\n\n@app.route('/a')\n@app.route('/b')\n@login_required\ndef a(): pass\n"]
    a blueprint would stay open: ["@app.route('/a')\ndef a(): pass\n@admin.route('/b')\ndef b(): pass\n", escalated, unhandled-sibling, admin]
- require: /Depends\(current_user\)/
  example: "from auth import Depends, current_user\n@app.get('/x', dependencies=[Depends(current_user)])\ndef x(): ...\n"
  src/a.py:
    a keyword of a decorator: ["@app.post('/a')\ndef a(): pass\n", "from auth import Depends, current_user\n\n\n@app.post('/a', dependencies=[Depends(current_user)])\ndef a(): pass\n"]
- require: /@UseGuards/
  example: "import { UseGuards, Guard } from 'nest'\nclass A {\n  @UseGuards(Guard)\n  @Get('x')\n  find() { ... }\n}\n"
  src/a.ts:
    a method's decorator: ["class B {\n  @Post()\n  make() {}\n}\n", "import { UseGuards, Guard } from 'nest'\nclass B {\n  @UseGuards(Guard)\n  @Post()\n  make() {}\n}\n"]
- require: /@PreAuthorize/
  example: "import org.sec.PreAuthorize;\nclass A {\n  @PreAuthorize(\"user\")\n  @GetMapping(\"/x\")\n  void x() { ... }\n}\n"
  src/A.java:
    an annotation: ["class B {\n  @PostMapping(\"/a\")\n  void a() {}\n}\n", "import org.sec.PreAuthorize;\nclass B {\n  @PreAuthorize(\"user\")\n  @PostMapping(\"/a\")\n  void a() {}\n}\n"]
- require: /Timeout:/
  example: "import \"time\"\nvar c = &http.Client{Timeout: 10 * time.Second}"
  src/a.go:
    a struct's field: ["package a\n\nimport \"net/http\"\n\nvar c = &http.Client{}\n", "package a\n\nimport \"net/http\"\nimport \"time\"\n\nvar c = &http.Client{Timeout: 10 * time.Second}\n"]
- require: /deny_unknown_fields/
  example: "#[derive(Deserialize)]\n#[serde(deny_unknown_fields)]\nstruct A { ... }\n"
  src/a.rs:
    an attribute beside the same derive: ["#[derive(Deserialize)]\nstruct B {}\n#[derive(Debug)]\nstruct C {}\n", "#[derive(Deserialize)]\n#[serde(deny_unknown_fields)]\nstruct B {}\n#[derive(Debug)]\nstruct C {}\n"]
- require: /authMiddleware/
  example: "router.get('/api/users', authMiddleware, async (req, res) => { ... })"
  fix: {strategy: add_import, import_line: "import { authMiddleware } from '@/auth'"}
  src/a.ts:
    the hint's import, then its use: ["router.get('/a', list)\n", "import { authMiddleware } from '@/auth'\nrouter.get('/a', authMiddleware, list)\n"]
    a wrapped handler: ["router.get('/a', wrap(list))\n", "import { authMiddleware } from '@/auth'\nrouter.get('/a', authMiddleware, wrap(list))\n"]
    a list of paths: ["router.get(['/a', '/b'], [parse], list)\n", "import { authMiddleware } from '@/auth'\nrouter.get(['/a', '/b'], authMiddleware, [parse], list)\n"]
    a client inside a handler: ["router.get('/a', () => client.get('/b', done))\n", "import { authMiddleware } from '@/auth'\nrouter.get('/a', authMiddleware, () => client.get('/b', done))\n"]
    only an event: ["router.on('a', f)\n", escalated, no-change]
    a router on this: ["router.get('/a', f)\nthis.router.get('/b', f)\n", escalated, unhandled-sibling, this.router]
  src/a.js:
    CommonJS: ["const router = require('./r')\nrouter.get('/a', list)\n", escalated, import-conflict, CommonJS]
- require: /rateLimit\(/
  example: "import { rateLimit } from 'limits'\napp.post('/login', rateLimit({ max: 5 }), ...)"
  src/a.ts:
    a call as the piece, before an elision: ["app.post('/a', parse, make)\n", "import { rateLimit } from 'limits'\napp.post('/a', rateLimit({ max: 5 }), parse, make)\n"]
- require: /sameSite/
  example: "res.cookie('token', token, {\n  httpOnly: true,\n  sameSite: 'strict', // No CSRF.\n})"
  src/a.ts:
    a key alone brings its value: ["res.cookie('a', b, { secure: true })\n", "res.cookie('a', b, { secure: true, sameSite: 'strict' })\n"]
- require: /expiresIn/
  example: "jwt.sign({ id }, secret, { expiresIn: '1h' })"
  src/a.ts:
    options before a callback: ["jwt.sign(a, b, (e, t) => go(t))\n", escalated, unclear-place, "not clear"]
    not into the payload: ["jwt.sign({ a }, b)\n", "jwt.sign({ a }, b, { expiresIn: '1h' })\n"]
    too few arguments: ["jwt.sign({ a })\n", escalated, unclear-place, not clear]
- require: /ssl:\s*true/
  example: "new Pool({ connectionString, ssl: true })"
  src/a.ts:
    a constructor: ["a = new Pool({ max: 1 })\nb = new Pool()\n", "a = new Pool({ max: 1, ssl: true })\nb = new Pool({ ssl: true })\n"]
- require: /withAuth/
  example: "import { withAuth } from 'a'\nexport default withAuth(handler)"
  src/a.ts:
    a wrapper is no piece: ["export default cors(handler)\n", escalated, no-match, no place]
- require: /loading="lazy"/
  example: <img src={src} loading="lazy" />
  src/a.jsx:
    every element: ["x = <p><img src=\"a\" /><img\n  src=\"b\"\n/><Img /></p>\n", "x = <p><img src=\"a\" loading=\"lazy\" /><img\n  src=\"b\"\n  loading=\"lazy\"\n/><Img /></p>\n"]
- require: /check=True/
  example: subprocess.run([...], check=True)
  src/a.py:
    a keyword after an elision: ["subprocess.run(a, shell=False)\n", "subprocess.run(a, shell=False, check=True)\n"]
    another value: ["subprocess.run(a, check=False)\n", escalated, conflicting-value, another value]
- require: /@login_required/
  example: "@login_required\ndef view(request):\n    ...\n"
  src/a.py:
    a decorator with no route to tell the views: ["from a import b\ndef view(request): pass\ndef helper(): pass\n", escalated, no-match, no place]
- require: /router\.post\([^)]*requireUser/
  src/a.ts:
    an example in the same file: ["import { requireUser } from './m'\nrouter.get('/a', requireUser, f)\nrouter.post('/b', g)\n", "import { requireUser } from './m'\nrouter.get('/a', requireUser, f)\nrouter.post('/b', requireUser, g)\n"]
- require: "/encoding=/"
  example: "open(p, encoding='utf-8')"
  src/a.py:
    a binary file takes no encoding: ["open(a, 'w')\nopen(a, 'rb')\nopen(a, mode='wb+')\n", "open(a, 'w', encoding='utf-8')\nopen(a, 'rb')\nopen(a, mode='wb+')\n"]
    a file that is named like a mode: ["open('b')\n", "open('b', encoding='utf-8')\n"]
    a keyword that is given by position: ["open(a, 'r', -1, 'ascii')\n", escalated, conflicting-value, "by position"]
- require: "/encoding=/"
  example: "p.read_text(encoding='utf-8')"
  src/a.py:
    the same for a method: ["p.read_text('ascii')\n", escalated, conflicting-value, "by position"]
