# The calls, awaits and assignments that an edit carries over run as often, in the same order and conditions.
- old: square($A)
  new: $A * $A
  body.js:
    a plain name: ["use(«a»)", safe]
    a property: ["use(«a.size»)", safe]
    a pure call: ["use(«Math.abs(a)»)", safe]
    a call: ["use(«next()»)", &repeated needs_review repeated-effect]
    a call inside a pure one: ["use(«Math.abs(next())»)", *repeated]
    a call as an index: ["use(«a[next()]»)", *repeated]
    an increment: ["use(«a++»)", *repeated]
    a tagged template: ["use(«sql`x`»)", *repeated]
    a constructor: ["use(«new Meter().n»)", *repeated]
    a getter of this file: ["const m = { get n() { return next() } }\nuse(«m.n»)", *repeated]
    a getter that only reads: ["const m = { get n() { return a } }\nuse(«m.n»)", safe]
    a callback of a pure method: ["use(«a.toString(next())»)", *repeated]
  body.ts:
    a call behind an assertion: ["use(«next()!»)", *repeated]
  body.py:
    a plain name: ["use(«a»)", safe]
    a call: ["use(«a.pop()»)", *repeated]
    a walrus: ["use(«(a := a + 1)»)", *repeated]
    a property of this file: ["class M:\n    @property\n    def n(self):\n        return tick()\nuse(«a.n»)", *repeated]
    a comprehension over an iterator: ["it = iter(a)\nuse(«[x for x in it][0]»)", *repeated]
  body.go:
    a plain name: ["use(«a»)", safe]
    a call: ["use(«next()»)", *repeated]
    a receive: ["use(«(<-jobs)»)", *repeated]
  body.rs:
    a plain name: ["show(«a»);", safe]
    a call: ["show(«next()»);", *repeated]
    a macro: ["show(«step!()»);", *repeated]
  body.java:
    a plain name: ["use(«a»);", safe]
    a call: ["use(«items.next()»);", *repeated]
    an increment: ["use(«a++»);", *repeated]
- old: takeFrom($A, $B)
  new: $B - $A
  body.js: &reordered
    two names: ["show(«a ¦ b»);", safe]
    one call: ["show(«a ¦ next()»);", safe]
    two calls: ["show(«first() ¦ second()»);", needs_review reordered-effect]
    the same function twice: ["show(«read(1) ¦ read(2)»);", needs_review reordered-effect]
    the same call twice: ["show(«next() ¦ next()»);", needs_review reordered-effect]
  body.py: *reordered
  body.go: *reordered
  body.rs: *reordered
  body.java: *reordered
  body.ts:
    a write passes a read: ["show(«a ¦ a++»)", needs_review reordered-effect]
    a call that writes the other operand: ["const bump = () => a++\nshow(«a ¦ bump()»)", needs_review reordered-effect]
    a method that may change the other operand: ["show(«list.length ¦ list.pop()»)", needs_review reordered-effect]
- old: either($A, $B)
  new: $A || $B
  body.js: &conditional
    a call that still always runs: ["show(«load() ¦ b»);", safe]
    a call that may be skipped: ["show(«a ¦ load()»);", needs_review conditional-effect]
  body.go: *conditional
  body.rs: *conditional
  body.java: *conditional
- old: either($A, $B)
  new: $A or $B
  body.py: *conditional
- old: $A.unwrap_or($B)
  new: "$A.unwrap_or_else(|| $B)"
  body.rs:
    a value made lazy: ["show(«a ¦ b»);", safe]
    a call made lazy: ["show(«a ¦ next()»);", needs_review conditional-effect]
- old: first($A, $B)
  new: $A
  body.js: &dropped
    a name is dropped: ["show(«a ¦ b»);", safe]
    a call is dropped: ["show(«a ¦ save()»);", needs_review lost-effect]
    # A linter's message that names a call says that it may go.
    a call of the same name is dropped: ["show(«a ¦ b.first()»);", needs_review lost-effect, {linter: safe}]
  body.py: *dropped
  body.go: *dropped
  body.rs: *dropped
  body.java: *dropped
- old: debug($A)
  new: ""
  body.js:
    a name: ["«a»\nshow(b)", safe]
    an await: ["«await a»\nshow(b)", &lost needs_review lost-effect]
    a call in a template: ["«`${save()}`»\nshow(b)", *lost]
    a delete: ["«delete a.n»\nshow(b)", *lost]
    a spread of an iterator: ["const it = a.values()\n«[...it]»\nshow(it)", *lost]
    a spread of a generator: ["function* all() {}\nconst it = all()\n«...it»\nshow(it)", *lost]
    a spread of an array: ["const all = [a]\n«...all»\nshow(all)", safe]
  body.py:
    a lookup: ["«a[b]»\nshow(b)", safe]
    a lookup whose error is caught: ["try:\n    «a[b]»\n    show(a)\nexcept KeyError:\n    show(b)", *lost]
    a star of an iterator: ["it = iter(a)\n«*it»\nshow(it)", *lost]
    a call in an f-string: ["«f'{save()}'»\nshow(b)", *lost]
    a yield: ["«(yield a)»\nshow(b)", *lost]
  body.go:
    a name: ["«a»\nshow(b)", safe]
    a receive: ["«<-jobs»\nshow(b)", *lost]
  body.rs:
    a name: ["«a»;\nshow(b);", safe]
    a call in a macro: ["«format!(\"{}\", save())»;\nshow(b);", *lost]
  body.java:
    a name: ["«a»;\nshow(b);", safe]
    an assignment: ["«a = 2»;\nshow(a);", *lost]
- old: $A[$A.length - 1]
  new: $A.at(-1)
  body.js:
    a name read twice: ["show(«a»)", safe]
    a call that ran twice: ["show(«next()»)", *lost]
- old: $A && $A.size
  new: $A?.size
  body.js:
    a guard: ["show(«a»)", safe]
- old: $A.get($B, None)
  new: $A.get($B)
  body.py:
    calls that stay: ["show(«load() ¦ key()»)", safe]
- old: assertEqual($A, $B)
  new: assert $A == $B
  body.py:
    calls in the same order: ["«load() ¦ expected()»", safe]
- old: assert.equal($A, $B)
  new: expect($A).toBe($B)
  body.js:
    calls in the same order: ["«load() ¦ await expected()»", safe, {proposer: rejected undefined-name}]
- old: log($A)
  new: if (verbose) log($A)
  a.js:
    a guarded name: ["let verbose\n«a»", safe]
    a guarded call: ["let verbose\n«save()»", needs_review conditional-effect]
    a dangling else: ["let verbose\nif (a) «a»\nelse go()", rejected changed-structure, {linter: &other needs_review conditional-effect, proposer: *other}]
