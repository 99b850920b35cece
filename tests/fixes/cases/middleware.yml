- require: "/auth\\b/"
  example: "import { auth } from '@/m'\nrouter.get('/x', user, auth, audit, handler)"
  src/a.js:
    behind what the example has before it: ["router.get('/a', session, user, list)\n", "import { auth } from '@/m'\nrouter.get('/a', session, user, auth, list)\n"]
    before what the example has behind it: ["router.get('/a', audit, list)\n", "import { auth } from '@/m'\nrouter.get('/a', auth, audit, list)\n"]
    the opposite order: ["router.get('/a', audit, user, list)\n", escalated, unclear-place, "another order"]
    not behind the handler: ["router.get('/a', list, onError)\n", "import { auth } from '@/m'\nrouter.get('/a', auth, list, onError)\n"]
- require: "/auth\\b/"
  example: "import { auth } from '@/m'\nrouter.get('/x', auth, handler)"
  src/a.js:
    a named route: ["router.get('user', '/users/:id', show)\n", "import { auth } from '@/m'\nrouter.get('user', '/users/:id', auth, show)\n"]
    an object is no handler: ["router.post('/a', { id: 1 })\n", escalated, unclear-place, "no handler"]
    a client is no router: ["const router = axios.create()\nrouter.post('/a', body)\n", escalated, unclear-place, "no handler"]
- require: "/check\\(/"
  example: "import { check, userSchema } from 'v'\nrouter.post('/users', check(userSchema), handler)"
  src/a.js:
    the schema of another route: ["router.post('/orders', f)\n", suggested, guessed, "import { check, userSchema } from 'v'\nrouter.post('/orders', check(userSchema), f)\n"]
    the schema of this route: ["router.put('/users/:id', f)\n", "import { check, userSchema } from 'v'\nrouter.put('/users/:id', check(userSchema), f)\n"]
- require: "/can\\(/"
  example: "import { can } from 'v'\nrouter.get('/reports', can('viewer'), handler)"
  src/a.js:
    a right to read on a route that writes: ["router.delete('/a', f)\n", suggested, guessed, "import { can } from 'v'\nrouter.delete('/a', can('viewer'), f)\n"]
    a right to read on a route that reads: ["router.get('/a', f)\n", "import { can } from 'v'\nrouter.get('/a', can('viewer'), f)\n"]
- require: "/can\\(/"
  example: "import { can } from 'v'\nrouter.get('/reports', can('report:list'), handler)"
  src/a.js:
    a right that names the example's path: ["router.get('/a', f)\n", suggested, guessed, "import { can } from 'v'\nrouter.get('/a', can('report:list'), f)\n"]
- require: "/can\\('viewer'\\)/"
  example: "import { can } from 'v'\nrouter.get('/reports', can('viewer'), handler)"
  src/a.js:
    a right that the pattern asks for: ["router.delete('/a', f)\n", "import { can } from 'v'\nrouter.delete('/a', can('viewer'), f)\n"]
- forbid: "/router\\.post\\((?!.*auth)/"
  fix: {"strategy": "wrap_with", "wrap_pattern": "auth"}
  src/a.js:
    before an inline error handler: ["import { auth } from '@/m'\nrouter.post('/a', (q, s) => s.end(), (e, q, s, n) => n(e))\n", "import { auth } from '@/m'\nrouter.post('/a', auth, (q, s) => s.end(), (e, q, s, n) => n(e))\n"]
    before a named error handler: ["import { auth } from '@/m'\nrouter.post('/a', parse, make, errorHandler)\n", "import { auth } from '@/m'\nrouter.post('/a', parse, auth, make, errorHandler)\n"]
    before a declared error handler: ["import { auth } from '@/m'\nfunction oops(e, q, s, n) {}\nrouter.post('/a', make, oops)\n", "import { auth } from '@/m'\nfunction oops(e, q, s, n) {}\nrouter.post('/a', auth, make, oops)\n"]
    a handler that lists errors: ["import { auth } from '@/m'\nrouter.post('/a', parse, listErrors)\n", "import { auth } from '@/m'\nrouter.post('/a', parse, auth, listErrors)\n"]
    a wrapper above its const: ["router.post('/a', make)\nconst auth = f()\n", escalated, use-before-declaration]
    a wrapper that is hoisted: ["router.post('/a', make)\nfunction auth() {}\n", "router.post('/a', auth, make)\nfunction auth() {}\n"]
    a route that is added later: ["f(() => router.post('/a', make))\nconst auth = f()\n", "f(() => router.post('/a', auth, make))\nconst auth = f()\n"]
- require: /, auth\b/
  example: router.get('/x', auth, handler)
  src/a.js:
    a piece that is declared below: ["router.get('/a', list)\nconst auth = make()\n", escalated, use-before-declaration]
