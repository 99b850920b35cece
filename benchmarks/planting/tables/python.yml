kit: python
main: main.py
comment: '#'
exports: [show, tick, decoy, old_twice, magnitude, square, take_from, first, when, bits, emit, debug, traced]
frame: |
  «head»
  from kit import «uses»
  «imports»
  «top»

  def main():
      «remark»
      a, b = «a», «b»
      «body»
  «bottom»
bodies: ['show(«call»)', "value = «call»\nshow(value, a, b)", 'show([«call», a], b)']

migrations:
  move:
    {old: old_twice($A), new: twice($A), tags: [value, import], import_line: from modern import twice,
     names: {old: [old_twice], new: [twice]}}
  builtin: {old: magnitude($A), new: abs($A), tags: [value, builtin], names: {new: [abs]}}
  module: {old: 'pow($A, $B)', new: 'operator.ipow($A, $B)', tags: [import], import_line: import operator, names: {old: [pow], new: [operator]}}
  repeat: {old: square($A), new: $A * $A, tags: [value, operator], names: {old: [square]}}
  reorder: {old: 'take_from($A, $B)', new: $B - $A, tags: [value, operator, two]}
  drop: {old: 'first($A, $B)', new: $A, tags: [value, two]}
  condition: {old: 'when($A, $B)', new: $B if $A > 0 else 0, tags: [value, operator, two]}
  member: {old: bits($A), new: $A.bit_length(), tags: [member]}
  wrap:
    {old: emit($A), new: emit(clean($A)), wrapper: clean, tags: [value, import], import_line: from modern import clean,
     names: {new: [clean]}}
  wrap value:
    {old: result = $A, new: result = clean($A), wrapper: clean, operand: '([^\r\n]+)', tags: [],
     import_line: from modern import clean}
  remove: {old: debug($A), new: '', tags: [], names: {old: [debug]}}
  remove decorator: {old: '@traced', new: '', tags: []}
  rename: {old: old_total, new: new_total, tags: []}

groups:
  - hazard: none
    only: [value, member, module]
    cases:
      argument: show(«call»)
      comprehension: show([(item, «call») for item in (1, 2)])
      loop: "for i in range(2):\n    show(i, «call»)"
      f-string: 'show(f"value: {«call»}")'
      method: {top: "class Cart:\n    def total(self, a, b):\n        return «call»", body: 'show(Cart().total(a, b))'}
      statement: {only: [remove], body: "show(a)\n«call»\nshow(b)"}
      statement in a branch: {only: [remove], body: "if a > 0:\n    «call»\n    show(a)"}
      assignment: {only: [wrap value], body: "«call»\nshow(result)"}
      local: {only: [rename], body: "old_total = a + b\nshow(old_total)"}
      decorator: {only: [remove decorator], top: "@traced\ndef total():\n    return 1", body: show(total())}

  - hazard: effects
    only: [repeat, two]
    cases:
      call: {A: tick()}
      two calls: {A: tick(), B: tick() * 3, only: [two]}
      skipped call: {A: '0', B: tick(), only: [two]}
      walrus: {A: '(a := a + 1)', B: a}
      call that writes the other operand:
        {A: a, B: bump(), only: [two], body: "def bump():\n    nonlocal a\n    a += 5\n    return 1\nshow(«call»)"}
      iterator: {A: next(items), body: "items = iter([1, 2, 3])\nshow(«call», list(items))"}
      built-in that consumes an iterator: {A: sum(items), body: "items = iter([1, 2, 3])\nshow(«call», list(items))"}
      mutating method: {A: stack.pop(), body: "stack = [1, 2, 3]\nshow(«call», stack)"}
      property: {top: "class Meter:\n    @property\n    def n(self):\n        return tick()\nmeter = Meter()", A: meter.n}
      yield: {A: ((yield 1) or 2), body: "def steps():\n    show(«call»)\nshow(list(steps()))"}
      removed call: {only: [remove], A: tick(), body: "«call»\nshow(tick())"}
      removed walrus: {only: [remove], A: 'a := 50', body: "«call»\nshow(a)"}
      removed call in an f-string: {only: [remove], A: 'f"{tick()}"', body: "«call»\nshow(tick())"}
      removed list of an iterator: {only: [remove], A: list(items), body: "items = iter([1, 2])\n«call»\nshow(list(items))"}
      removed star of an iterator: {only: [remove], A: '*items', body: "items = iter([1, 2])\n«call»\nshow(list(items))"}
      removed lookup that raises: {only: [remove], A: 'cart[a]', body: "cart = {}\ntry:\n    «call»\nexcept KeyError:\n    show(b)\nshow(a)"}

  - hazard: precedence
    only: [operator]
    cases:
      sum inside: {A: a + 1, B: b - 1, only: [operator, member]}
      conditional inside: {A: 2 if a else 3, B: 4 if b else 5, only: [operator, member]}
      comparison inside: {A: a > 1, B: b > 1, only: [operator, member]}
      literal inside: {A: '12', only: [member]}
      divisor: show(1000 / «call»)
      subtrahend: show(100 - «call»)
      negated: show(-«call»)
      receiver: show(«call».bit_length())
      power: show(«call» ** 2)
      condition: show("yes" if «call» else "no")
      filter of a comprehension: show([i for i in (1, 2) if «call»])
      sum dropped into a product: {only: [drop], A: a + 1, body: show(«call» * 3)}
      operand over two lines: {only: [operator, drop], A: "a\n  + 1", body: "def get():\n    return «call»\nshow(get())"}
      star: {only: [repeat, move, wrap], A: '*[a]'}
      keyword: {only: [repeat, builtin, wrap, member], A: x=a}
      f-string that shows its code: {only: [repeat, move], body: 'show(f"{«call»=}")'}

  - hazard: tuples
    only: [wrap value]
    cases:
      bare tuple: {A: 'a, b', body: "«call»\nshow(result)"}
      tuple of one: {A: 'a,', body: "«call»\nshow(result)"}
      starred: {A: '*[a], b', body: "«call»\nshow(result)"}
      chained assignment: {A: x = a, body: "«call»\nshow(result, x)"}
      yield: {A: yield a, body: "def steps():\n    «call»\n    show(result)\nshow(list(steps()))"}
      two statements: {A: a; b = 1, body: "«call»\nshow(result, b)"}
      trailing comment: {A: 'a  # the value', body: "«call»\nshow(result)"}
      generator argument: {only: [wrap], A: 'i for i in (1, 2)', imports: 'emit = lambda items: list(items)'}

  - hazard: shadowing
    only: [move, builtin, module, repeat, wrap, remove]
    shadows: [old, new]
    cases:
      parameter: "def inner(«name»):\n    «call»\ninner(decoy)\nshow(a)"
      local: "«name» = decoy\n«call»\nshow(a)"
      enclosing function: "«name» = decoy\ndef inner():\n    «call»\ninner()\nshow(a)"
      lambda: 'show((lambda «name»: «call»)(decoy))'
      comprehension: show([«call» for «name» in [decoy]])
      loop variable: "for «name» in [decoy]:\n    pass\n«call»\nshow(a)"
      with: {imports: import contextlib, body: "with contextlib.nullcontext(decoy) as «name»:\n    «call»\nshow(a)"}
      match capture: "match [decoy]:\n    case [«name»]:\n        «call»\nshow(a)"
      walrus in a comprehension: "[(«name» := item) for item in [decoy]]\n«call»\nshow(a)"
      class body: "class Cart:\n    «name» = decoy\n    «call»\nshow(a)"
      class attribute, unseen by methods: "class Cart:\n    «name» = decoy\n    def total(self):\n        «call»\nCart().total()\nshow(a)"
      local import: "from kit import decoy as «name»\n«call»\nshow(a)"

  - hazard: late declarations
    only: [import, builtin]
    shadows: [new]
    cases:
      local below: "show(«call»)\n«name» = 1"
      exception name below: "show(«call»)\ntry:\n    pass\nexcept KeyError as «name»:\n    pass"
      function below: {bottom: "def «name»(*_):\n    return 99"}
      global set by a function: {top: "def setup():\n    global «name»\n    «name» = decoy", body: "setup()\nshow(«call»)"}
      import below the use: {only: [move, wrap], top: "a = 1\nshow(«call»)\nfrom modern import «name»", body: show(b)}

  - hazard: imports
    only: [move, wrap]
    shadows: [new]
    cases:
      name from another module: {imports: from kit import decoy as «name», body: 'show(«call», «name»(1))'}
      imported under an alias: {imports: from modern import «name» as other, body: 'show(«call», other(1))'}
      already imported: {imports: from modern import «name», body: 'show(«call», «name»(1))'}
      only for types: {imports: "import typing\nif typing.TYPE_CHECKING:\n    from modern import «name»"}
      in another function: {top: "def other():\n    from modern import «name»"}
      deleted: {imports: "from modern import «name»\ndel «name»"}
      star import:
        {imports: from .lib import *, body: 'show(«call», «name»(1))', files: {lib.py: "def «name»(x):\n    return 99"}}
      star import hides a built-in:
        {only: [builtin], imports: from .lib import *, files: {lib.py: "def «name»(x):\n    return 99"}}
      docstring and future: {head: "\"\"\"The cart.\"\"\"\nfrom __future__ import annotations", body: 'show(«call», __doc__)'}
      import in the docstring: {head: "\"\"\"Usage:\nfrom modern import «name»\n\"\"\"", body: 'show(«call», __doc__)'}
      old name is re-exported:
        only: [move]
        body: "from .outside import got\nshow(got, «call»)"
        files: {outside.py: "from .main import old_twice\ngot = old_twice(1)"}

  - hazard: removal
    only: [remove]
    cases:
      only statement of an if: "if a < 0:\n    «call»\nshow(a)"
      only statement of an else: "if a > 0:\n    show(b)\nelse:\n    «call»\nshow(a)"
      on the line of its if: "if a < 0: «call»\nshow(a)"
      body of a lambda: "inner = lambda: «call»\nshow(inner())"
      returned: "def inner():\n    return «call»\nshow(inner())"
      left of and: «call» and show(a)
      shares its line: show(a); «call»; show(b)
      above a string: "def inner():\n    «call»\n    'not a docstring'\nshow(inner.__doc__)"
      item of a list: "show([\n    «call»\n])"

  - hazard: decorators
    only: [remove decorator]
    cases:
      among others: {top: "class Cart:\n    @staticmethod\n    @traced\n    def total():\n        return 1", body: show(Cart().total())}
      matrix product: "class Grid:\n    def __matmul__(self, other):\n        return 1\nshow(Grid() @traced)"
      in a string: "show('''\n@traced\n''')"
      import above a decorated function: {only: [import], top: "@traced\ndef total(a, b):\n    return «call»", body: 'show(total(a, b))'}

  - hazard: lookalikes
    only: [move, repeat, wrap, remove]
    cases:
      string: show('«call»')
      sentence: show("do not write «call» here")
      f-string text: 'show(f"«call» {a}")'
      bytes: show(b"«call»")
      comment: "# «call»\nshow(a)  # «call»"
      member of another object: "decoy.«call»\nshow(a)"
      method definition: "class Cart:\n    def «call»:\n        return 1\nshow([name for name in vars(Cart) if name[0] != '_'])"

  - hazard: renames
    only: [rename]
    cases:
      name taken: "old_total, new_total = a, b\nshow(old_total, new_total)"
      captures a global: {top: new_total = 50, body: "old_total = a\nshow(old_total, new_total)"}
      captured by an inner name: "old_total = a\nshow([old_total + new_total for new_total in [b]])"
      keyword of another's function: "old_total = a\nshow(dict(old_total=old_total))"
      word in a sentence: "old_total = a\nshow('the old_total is', old_total)"
      format field: "old_total = a\nshow('{old_total} items'.format(old_total=old_total))"
      used outside:
        {imports: from .outside import got, body: show(got), files: {lib.py: old_total = 1, outside.py: from .lib import old_total as got}}
      definition and import: {imports: from .lib import old_total, body: show(old_total), files: {lib.py: old_total = 1}}
      importer has the new name:
        {imports: from .lib import old_total, body: "new_total = b\nshow(old_total, new_total)", files: {lib.py: old_total = 1}}
      import from outside: {imports: from .outside import old_total, body: show(old_total), files: {outside.py: old_total = 1}}
      listed in __all__:
        imports: from .outside import got
        body: show(got)
        files: {lib.py: "__all__ = ['old_total']\nold_total = 1", outside.py: "from .lib import *\ngot = old_total"}
      parameter passed by keyword outside:
        imports: from .outside import got
        body: show(got)
        files: {lib.py: "def total(old_total):\n    return old_total", outside.py: "from .lib import total\ngot = total(old_total=1)"}
      overrides a method from outside:
        imports: from .outside import Base
        top: "class Cart(Base):\n    def old_total(self):\n        return 2"
        body: show(Cart().get())
        files: {outside.py: "class Base:\n    def old_total(self):\n        return 1\n    def get(self):\n        return self.old_total()"}
