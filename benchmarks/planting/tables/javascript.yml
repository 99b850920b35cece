# TypeScript and JSX extend this table, so its programs must also pass tsc.
kit: javascript
main: main.js
comment: //
exports: [show, tick, decoy, h, oldTwice, square, takeFrom, first, when, textOf, emit, debug, OldBox]
frame: |
  «head»
  import { «uses» } from '../kit.js'
  «imports»
  «top»
  export async function main() {
    «remark»
    let a = «a», b = «b»
    «body»
  }
  «bottom»
bodies: ['show(«call»)', "const value = «call»\nshow(value, a, b)", 'show([«call», a], b);']

migrations:
  move:
    {old: oldTwice($A), new: twice($A), tags: [value, import], import_line: "import { twice } from '../modern.js'",
     names: {old: [oldTwice], new: [twice]}}
  global: {old: isFinite($A), new: Number.isFinite($A), tags: [global], names: {old: [isFinite], new: [Number]}}
  repeat: {old: square($A), new: $A * $A, tags: [value, operator], names: {old: [square]}}
  reorder: {old: 'takeFrom($A, $B)', new: $B - $A, tags: [value, operator, two]}
  drop: {old: 'first($A, $B)', new: $A, tags: [value, two]}
  condition: {old: 'when($A, $B)', new: '$A > 0 ? $B : 0', tags: [value, operator, two]}
  member: {old: textOf($A), new: $A.toString().length, tags: [member]}
  wrap:
    {old: emit($A), new: emit(clean($A)), wrapper: clean, tags: [value, import],
     import_line: "import { clean } from '../modern.js'", names: {new: [clean]}}
  wrap value:
    {old: result = $A, new: result = clean($A), wrapper: clean, operand: '([^;\r\n]+)', tags: [],
     import_line: "import { clean } from '../modern.js'"}
  remove: {old: debug($A), new: '', tags: [], names: {old: [debug]}}
  rename: {old: oldTotal, new: newTotal, tags: []}
  var: {old: var, new: let, tags: []}
  const: {old: let total, new: const total, tags: []}

groups:
  - hazard: none
    only: [value, global, member]
    cases:
      argument: show(«call»)
      callback: show([1, 2].map((item) => [item, «call»]))
      loop: "for (let i = 0; i < 2; i++) {\n  show(i, «call»)\n}"
      template: 'show(`value: ${«call»}`)'
      method: {top: "class Cart {\n  total(a, b) {\n    return «call»\n  }\n}", body: 'show(new Cart().total(a, b))'}
      statement: {only: [remove], body: "show(a)\n«call»\nshow(b)"}
      statement in a branch: {only: [remove], body: "if (a > 0) {\n  «call»;\n  show(a);\n}"}
      assignment: {only: [wrap value], body: "let result;\n«call»;\nshow(result);"}
      local: {only: [rename], body: "const oldTotal = a + b\nshow(oldTotal)"}
      declaration: {only: [var], body: "var sum = a\nshow(sum)"}
      never assigned: {only: [const], body: "let total = a\nshow(total)"}

  - hazard: effects
    only: [repeat, two]
    cases:
      call: {A: tick()}
      two calls: {A: tick(), B: tick() * 3, only: [two]}
      skipped call: {A: '0', B: tick(), only: [two]}
      increment: {A: a++, B: a}
      assignment: {A: a, B: (a += 5), only: [two]}
      call that writes the other operand: {A: a, B: bump(), only: [two], body: "const bump = () => (a += 5)\nshow(«call»)"}
      await: {A: await Promise.resolve(tick())}
      constructor: {top: 'class Meter { n = tick() }', A: new Meter().n}
      tagged template: {top: 'const tag = (_) => tick()', A: 'tag`x`'}
      mutating method: {A: Number(stack.pop()), body: "const stack = [1, 2, 3]\nshow(«call», stack)"}
      getter: {top: 'const meter = { get n() { return tick() } }', A: meter.n}
      yield: {A: (yield 1), body: "function* steps() { show(«call») }\nshow([...steps()])"}
      removed call: {only: [remove], A: tick(), body: "«call»\nshow(tick())"}
      removed increment: {only: [remove], A: a++, body: "«call»\nshow(a)"}
      removed call in a template: {only: [remove], A: '`${tick()}`', body: "«call»\nshow(tick())"}
      removed delete: {only: [remove], A: "delete cart['n']", body: "const cart = {}\ncart['n'] = 1\n«call»\nshow(cart)"}
      removed callback with effects: {only: [remove], A: '[1].map(tick)', body: "«call»\nshow(tick())"}
      removed spread of an iterator: {only: [remove], A: '[...items]', body: "const items = [1, 2].values()\n«call»\nshow([...items])"}

  - hazard: precedence
    only: [operator]
    cases:
      sum inside: {A: a + 1, B: b - 1, only: [operator, member]}
      conditional inside: {A: 'a > 0 ? 2 : 3', B: 'b > 0 ? 4 : 5', only: [operator, member]}
      negative inside: {A: -a, B: -b, only: [operator, member]}
      literal inside: {A: '12', only: [member]}
      divisor: show(1000 / «call»)
      subtrahend: show(100 - «call»)
      negated: show(-«call»)
      receiver: show(«call».toFixed(1))
      power: show(«call» ** 2)
      condition: "show(«call» ? 'yes' : 'no')"
      sum dropped into a product: {only: [drop], A: a + 1, body: show(«call» * 3)}
      object as an arrow's body: {only: [drop], A: '{ a }', body: "const make = () => «call»\nshow(make())"}
      line without a semicolon: {only: [operator, member], A: a + 1, body: "const before = b\n«call».toFixed()\nshow(before)"}
      return before a line break: {only: [drop], A: "\n  a", body: "function get() { return «call» }\nshow(get())"}
      method loses or gains its receiver: {only: [drop], A: cart.own, body: "const cart = { own() { return this === undefined } }\nshow(«call»())"}
      spread: {only: [repeat, move, wrap], A: ...list, body: "const list = [a]\n// @ts-ignore\nshow(«call»)"}

  - hazard: tuples
    only: [wrap value]
    cases:
      second declarator: {A: 'a, other = b', body: "let «call»;\nshow(result, other);"}
      comma operator: {A: 'a, b = 1', body: "let result;\n«call»;\nshow(result, b);"}
      value over two lines: {A: a, body: "const «call»\n  .toFixed(1);\nshow(result);"}
      trailing comment: {A: a // the value, body: "const «call»\nshow(result);"}
      function that takes its name: {A: () => a, body: "const «call»;\nshow(result());"}

  - hazard: shadowing
    only: [move, global, repeat, wrap, remove]
    shadows: [old, new]
    cases:
      parameter: "const inner = («name») => {\n  «call»\n}\nshow(inner(decoy))"
      constant: "const «name» = decoy\n«call»\nshow(a)"
      destructured: "const { x: [«name»] } = { x: [decoy] }\n«call»\nshow(a)"
      catch: "try { throw decoy } catch («name») {\n  «call»\n}\nshow(a)"
      loop variable: "for (const «name» of [decoy]) {\n  «call»\n}\nshow(a)"
      hoisted var: "if (a) { var «name» = decoy }\n«call»\nshow(a)"
      hoisted function: {only: [move, repeat, wrap, remove], body: "«call»\nshow(a)\nfunction «name»(x) { return decoy(x) }"}
      function expression's own name:
        only: [move, wrap]
        body: "const inner = function «name»(x) {\n  return x ? decoy() : «call»\n}\nshow(inner(0))"
      sibling block: "{ const «name» = decoy }\n«call»\nshow(a)"

  - hazard: late declarations
    only: [import, global]
    shadows: [new]
    cases:
      constant below: "show(«call»)\nconst «name» = decoy"
      class below: "show(«call»)\nclass «name» {}"
      top-level constant below: {top: "const a = 1\nshow(«call»)", body: show(b), bottom: const «name» = decoy}

  - hazard: imports
    only: [import]
    shadows: [new]
    cases:
      name from another module: {imports: "import { decoy as «name» } from '../kit.js'", body: 'show(«call», «name»(1))'}
      namespace of that name: {imports: "import * as «name» from '../kit.js'", body: 'show(«call», «name».tick())'}
      imported under an alias: {imports: "import { «name» as other } from '../modern.js'", body: 'show(«call», other(1))'}
      already imported: {imports: "import { «name» } from '../modern.js'", body: 'show(«call», «name»(1))'}
      re-exported but not bound: {imports: "export { «name» } from '../modern.js'"}
      top-level function of that name: {top: 'function «name»(x) { return 99 }'}
      shebang: {head: '#!/usr/bin/env node'}
      import in a comment: {head: "/*\nimport { «name» } from '../modern.js'\n*/"}

  - hazard: removal
    only: [remove]
    cases:
      body of an if: "if (a < 0) «call»\nshow(a)"
      body of an else: "if (a > 0) show(b)\nelse «call»;\nshow(a)"
      body of a loop: "for (let i = 0; i < 2; i++) «call»;\nshow(a)"
      body of an arrow: "const inner = () => «call»\nshow(inner())"
      returned: "function inner() { return «call»; }\nshow(inner())"
      left of and: "«call» && show(a)"
      between lines without semicolons: "const list = [a]\n«call»;\n[0].forEach((i) => show(list[i]))"
      shares its line: show(a); «call»; show(b)
      labelled: "done: «call»;\nconst value = a\nshow(value)"
      initialiser: "const value = «call»;\nshow(value)"

  - hazard: lookalikes
    only: [move, repeat, wrap, remove]
    cases:
      string: show('«call»')
      sentence: show("do not write «call» here")
      template text: 'show(`«call» ${a}`)'
      regex: show(/«call»/.source)
      comment: "// «call»\nshow(a) /* «call» */"
      member of another object: "decoy.«call»\nshow(a)"
      optional member: "decoy?.«call»\nshow(a)"
      method definition: "const cart = { «call» { return 1 } }\nshow(Object.keys(cart))"
      name that starts with a dollar: {only: [repeat, move], body: "const $square = decoy, $oldTwice = decoy\nshow($«call»)"}

  - hazard: renames
    only: [rename]
    cases:
      name taken: "const oldTotal = a, newTotal = b\nshow(oldTotal, newTotal)"
      captures an outer name: {top: const newTotal = 50, body: "const oldTotal = a\nshow(oldTotal, newTotal)"}
      captured by an inner name: "const oldTotal = a\nshow([b].map((newTotal) => oldTotal + newTotal))"
      shorthand property: "const oldTotal = a\nshow({ oldTotal })"
      shorthand pattern: "const { oldTotal } = JSON.parse('{\"old' + 'Total\": 1}')\nshow(oldTotal)"
      word in a sentence: "const oldTotal = a\nshow('the oldTotal is', oldTotal)"
      export used outside:
        imports: "import { got } from './outside.js'"
        body: show(got)
        files: {lib«ext»: export const oldTotal = 1, outside«ext»: "import { oldTotal } from './lib.js'\nexport const got = oldTotal"}
      export and import:
        imports: "import { oldTotal } from './lib.js'"
        body: show(oldTotal)
        files: {lib«ext»: export const oldTotal = 1}
      importer has the new name:
        imports: "import { oldTotal } from './lib.js'"
        body: "const newTotal = b\nshow(oldTotal, newTotal)"
        files: {lib«ext»: export const oldTotal = 1}
      import from outside:
        imports: "import { oldTotal } from './outside.js'"
        body: show(oldTotal)
        files: {outside«ext»: export const oldTotal = 1}
      namespace member from outside:
        imports: "import * as lib from './outside.js'"
        body: show(lib.oldTotal)
        files: {outside«ext»: export const oldTotal = 1}
      re-export:
        imports: "import * as lib from './index.js'"
        body: show(Object.keys(lib))
        files: {index«ext»: "export { oldTotal } from './outside.js'", outside«ext»: export const oldTotal = 1}
      method used outside:
        imports: "import { got } from './outside.js'"
        body: show(got)
        files:
          lib«ext»: 'export class Cart { oldTotal() { return 1 } }'
          outside«ext»: "import { Cart } from './lib.js'\nexport const got = new Cart().oldTotal()"

  - hazard: declarations
    only: [var]
    cases:
      used after its block: "if (a) { var sum = 1 }\nshow(sum)"
      declared twice: "var sum = 1\nvar sum = 2\nshow(sum)"
      used above: "const get = () => sum\nshow(get())\nvar sum = 1"
      captured in a loop: "const getters = [() => 0]\nfor (var i = 0; i < 2; i++) getters.push(() => i)\nshow(getters.map((get) => get()))"
      kept between turns of a loop: "for (const i of [1, 2]) {\n  var last\n  show(last)\n  last = i\n}"
      same as a parameter: "function inner(sum) { var sum; return sum }\nshow(inner(a))"
      body of an if: "if (a) var sum = 1\nshow(a)"
      assigned again: {only: [const], body: "let total = a\ntotal += b\nshow(total)"}
      assigned in a closure: {only: [const], body: "let total = a\nconst bump = () => total++\nbump()\nshow(total)"}
      assigned by a pattern: {only: [const], body: "let total = a;\n[total] = [b]\nshow(total)"}
      no initialiser: {only: [const], body: "let total\nshow(total)"}
      second declarator assigned: {only: [const], body: "let total = a, rest = b\nrest++\nshow(total, rest)"}
