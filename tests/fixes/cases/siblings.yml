- require: "/auth\\b/"
  example: "import { auth } from '@/m'\nrouter.get('/x', auth, handler)"
  src/a.js:
    a mounted router: ["router.get('/a', list)\nrouter.use('/admin', adminRoutes)\n", escalated, unhandled-sibling, "may need it too"]
    a router named by its path: ["router.get('/a', list)\nrouter.use('/admin', admin)\n", escalated, unhandled-sibling, "may need it too"]
    a router made here: ["router.get('/a', list)\nconst b = Router()\nrouter.use(b)\n", escalated, unhandled-sibling, "may need it too"]
    a Koa router: ["router.get('/a', list)\nrouter.use('/b', b.routes())\n", escalated, unhandled-sibling, "may need it too"]
    del: ["router.get('/a', list)\nrouter.del('/b', drop)\n", escalated, unhandled-sibling, "`router.del`"]
    a computed verb: ["router.get('/a', list)\nrouter[m]('/b', f)\n", escalated, unhandled-sibling, "may need it too"]
    a route as an object: ["router.get('/a', list)\nrouter.route({ url: '/b', handler })\n", escalated, unhandled-sibling, "may need it too"]
    plain middleware: ["router.get('/a', list)\nrouter.use(logger)\n", "import { auth } from '@/m'\nrouter.get('/a', auth, list)\nrouter.use(logger)\n"]
    middleware under a path: ["router.get('/a', list)\nrouter.use('/api', limiter)\nrouter.use('/b', cors())\n", "import { auth } from '@/m'\nrouter.get('/a', auth, list)\nrouter.use('/api', limiter)\nrouter.use('/b', cors())\n"]
    events and parameters: ["router.get('/a', list)\nrouter.on('b', f)\nrouter.param('id', f)\n", "import { auth } from '@/m'\nrouter.get('/a', auth, list)\nrouter.on('b', f)\nrouter.param('id', f)\n"]
    another receiver: ["router.get('/a', list)\ncache.del('b', f)\ncache[m]('b', f)\n", "import { auth } from '@/m'\nrouter.get('/a', auth, list)\ncache.del('b', f)\ncache[m]('b', f)\n"]
    an ignored sibling: ["router.get('/a', list)\n// healbot: ignore RULE-001\nrouter.del('/b', drop)\n", "import { auth } from '@/m'\nrouter.get('/a', auth, list)\n// healbot: ignore RULE-001\nrouter.del('/b', drop)\n"]
- require: "/auth\\b/"
  fix: {"strategy": "wrap_with", "wrap_pattern": "auth", "import_line": "import { auth } from '@/m'"}
  src/a.js:
    a hint leaves no sibling open: ["router.get('/a', list)\nrouter.del('/b', drop)\n", escalated, unhandled-sibling, "may need it too"]
    a hint beside plain middleware: ["router.get('/a', list)\nrouter.use(logger)\n", "import { auth } from '@/m'\nrouter.get('/a', auth, list)\nrouter.use(logger)\n"]
- require: "/router\\.use\\(auth/"
  fix: {"strategy": "wrap_with", "wrap_pattern": "router.use(auth)", "import_line": "import { auth } from '@/m'"}
  src/a.js:
    a statement above del: ["router.del('/b', drop)\nrouter.get('/a', list)\n", "import { auth } from '@/m'\nrouter.use(auth)\nrouter.del('/b', drop)\nrouter.get('/a', list)\n"]
    a statement above a computed verb: ["for (const m of b) router[m]('/b', f)\nrouter.get('/a', list)\n", "import { auth } from '@/m'\nrouter.use(auth)\nfor (const m of b) router[m]('/b', f)\nrouter.get('/a', list)\n"]
    a statement above a helper: ["mount(router)\nrouter.get('/a', list)\n", suggested, guessed, "import { auth } from '@/m'\nrouter.use(auth)\nmount(router)\nrouter.get('/a', list)\n"]
    a helper below the routes: ["router.get('/a', list)\nmount(router)\n", "import { auth } from '@/m'\nrouter.use(auth)\nrouter.get('/a', list)\nmount(router)\n"]
    the router is itself mounted: ["app.use('/b', router)\nrouter.get('/a', list)\n", "import { auth } from '@/m'\napp.use('/b', router)\nrouter.use(auth)\nrouter.get('/a', list)\n"]
- require: "/@login_required/"
  example: "from auth import login_required\n@app.route('/x')\n@login_required\ndef x(): ..."
  src/a.py:
    add_url_rule: ["@app.route('/a')\ndef a(): pass\napp.add_url_rule('/b', view_func=b)\n", escalated, unhandled-sibling, "add_url_rule"]
    a socket: ["@app.get('/a')\ndef a(): pass\n@app.websocket('/b')\ndef b(): pass\n", escalated, unhandled-sibling, "websocket"]
- require: "/@PreAuthorize/"
  example: "import s.PreAuthorize;\n@GetMapping(\"/x\")\n@PreAuthorize(\"user\")\nvoid x() {}"
  src/A.java:
    RequestMapping on a method: ["class A {\n  @GetMapping(\"/a\")\n  void a() {}\n  @RequestMapping(\"/b\")\n  void b() {}\n}\n", escalated, unhandled-sibling, "RequestMapping"]
    RequestMapping on the class: ["@RequestMapping(\"/b\")\nclass A {\n  @GetMapping(\"/a\")\n  void a() {}\n}\n", "import s.PreAuthorize;\n@RequestMapping(\"/b\")\nclass A {\n  @GetMapping(\"/a\")\n  @PreAuthorize(\"user\")\n  void a() {}\n}\n"]
- require: "/Auth\\(\\)/"
  example: "r.GET(\"/x\", mw.Auth(), h)"
  src/a.go:
    Any: ["package a\nimport \"x/mw\"\nfunc F(r *E) {\n\tr.Use(mw.Log())\n\tr.GET(\"/a\", a)\n\tr.Any(\"/b\", b)\n}\n", escalated, unhandled-sibling, "`r.Any`"]
- require: "/timeout=/"
  example: "requests.get(url, timeout=10)"
  src/a.py:
    request: ["requests.get(a)\nrequests.request('GET', a)\n", escalated, unhandled-sibling, "requests.request"]
    a session: ["requests.get(a)\nrequests.Session()\n", "requests.get(a, timeout=10)\nrequests.Session()\n"]
- require: "/frozen=True/"
  example: "@dataclass(frozen=True)\nclass A: ..."
  src/a.py:
    a bare decorator: ["@dataclass(eq=True)\nclass A: pass\n@dataclass\nclass B: pass\n", escalated, unhandled-sibling, "`dataclass`"]
    none is bare: ["@dataclass(eq=True)\nclass A: pass\n", "@dataclass(eq=True, frozen=True)\nclass A: pass\n"]
