kit: rust
main: mod.rs
comment: //
exports: [show, tick, Guard, old_twice, square, take_from, first, when, magnitude, emit, debug]
parameters: ['_: i32', '_: i32, _: i32']
frame: |
  «head»
  use crate::kit::{«uses»};
  «imports»
  «top»

  pub fn main() {
      «remark»
      let (mut a, b): (i32, i32) = («a», «b»);
      «body»
  }
  «bottom»
bodies: ['show(«call»);', "let value = «call»;\nshow((value, a, b));", 'show([«call», a]);']

migrations:
  move:
    {old: old_twice($A), new: twice($A), tags: [value, import], import_line: 'use crate::modern::twice;',
     names: {old: [old_twice], new: [twice]}}
  repeat: {old: square($A), new: $A * $A, tags: [value, operator], names: {old: [square]}}
  reorder: {old: 'take_from($A, $B)', new: $B - $A, tags: [value, operator, two]}
  drop: {old: 'first($A, $B)', new: $A, tags: [value, two]}
  condition: {old: 'when($A, $B)', new: 'if $A > 0 { $B } else { 0 }', tags: [value, operator, two]}
  member: {old: magnitude($A), new: $A.abs(), tags: [value, member]}
  wrap:
    {old: emit($A), new: emit(clean($A)), wrapper: clean, tags: [value, import], import_line: 'use crate::modern::clean;',
     names: {new: [clean]}}
  closure: {old: .unwrap_or($A), new: .unwrap_or_else(|| $A), tags: []}
  remove: {old: debug($A), new: '', tags: [], names: {old: [debug]}}
  remove attribute: {old: '#[inline]', new: '', tags: []}
  rename: {old: old_total, new: new_total, tags: []}

groups:
  - hazard: none
    cases:
      argument: show(«call»);
      closure: "let get = || «call»;\nshow(get());"
      loop: "for i in 0..2 {\n    show((i, «call»));\n}"
      macro: 'show(format!("value: {}", «call»));'
      function: {top: "fn total(a: i32, b: i32) -> i32 {\n    «call»\n}", body: 'show(total(a, b));'}
      default: {only: [closure], body: show(Some(b)«call»);}
      statement: {only: [remove], body: "show(a);\n«call»;\nshow(b);"}
      statement in a branch: {only: [remove], body: "if a > 0 {\n    «call»;\n    show(a);\n}"}
      local: {only: [rename], body: "let old_total = a + b;\nshow(old_total);"}
      attribute: {only: [remove attribute], top: "#[inline]\nfn total() -> i32 { 1 }", body: show(total());}

  - hazard: effects
    only: [repeat, two]
    cases:
      call: {A: tick()}
      two calls: {A: tick(), B: tick() * 3, only: [two]}
      skipped call: {A: '0', B: tick(), only: [two]}
      block that assigns: {A: '{ a += 1; a }', B: a}
      macro: {top: 'macro_rules! step { () => { tick() } }', A: step!()}
      mutating method: {A: stack.pop().unwrap(), body: "let mut stack = vec![1, 2, 3];\nshow(«call»);\nshow(stack);"}
      question mark: {only: [two], A: '0', B: 'none?', body: "let get = |none: Option<i32>| Some(«call»);\nshow(get(None));"}
      call made lazy: {only: [closure], A: tick(), body: show(Some(b)«call»);}
      question mark moved into a closure: {only: [closure], A: 'none?', body: "let get = |none: Option<i32>| Some(Some(b)«call»);\nshow(get(None));"}
      removed call: {only: [remove], A: tick(), body: "«call»;\nshow(tick());"}
      removed question mark: {only: [remove], A: 'none?', body: "let get = |none: Option<i32>| {\n    «call»;\n    Some(1)\n};\nshow(get(None));"}
      removed macro: {only: [remove], top: 'macro_rules! step { () => { tick() } }', A: step!(), body: "«call»;\nshow(tick());"}
      removed call in a format: {only: [remove], A: '(format!("{}", tick()))', body: "«call»;\nshow(tick());"}

  - hazard: precedence
    only: [operator]
    cases:
      sum inside: {A: a + 1, B: b - 1, only: [operator, member]}
      negative inside: {A: -a, B: -b, only: [operator, member]}
      cast inside: {A: a as i32, B: b as i32, only: [operator, member]}
      dereference inside: {A: '*p', only: [operator, member], body: "let p = &a;\nshow(«call»);"}
      subtrahend: show(100 - «call»);
      negated: show(-«call»);
      receiver: show(«call».pow(2));
      cast outside: show(«call» as i64);
      start of a statement: {top: "fn total(a: i32, b: i32) -> i32 {\n    «call» * 3\n}", body: 'show(total(a, b));'}
      inside a vec macro: 'show(vec![100 - «call»]);'
      sum dropped into a product: {only: [drop], A: a + 1, body: show(«call» * 3);}
      struct literal in a header: {only: [repeat, drop, condition], top: 'struct Size { n: i32 }', A: 'Size { n: 2 }.n', body: "if «call» > 0 {\n    show(a);\n}"}

  - hazard: shadowing
    only: [move, repeat, wrap, remove]
    shadows: [old, new]
    cases:
      closure: "let «name» = |«parameters»| tick();\n«call»;\nshow(a);"
      parameter: {top: "fn total(a: i32, «name»: fn(i32) -> i32) {\n    «call»;\n}", body: "total(a, |_| tick());\nshow(a);"}
      if let: "if let Some(«name») = Some(|«parameters»| tick()) {\n    «call»;\n}\nshow(a);"
      match arm: "match (|«parameters»| tick(), 1) {\n    («name», _) => { «call»; }\n}\nshow(a);"
      loop variable: "for «name» in [|«parameters»| tick()] {\n    «call»;\n}\nshow(a);"
      inner function below: "«call»;\nshow(a);\nfn «name»(«parameters») -> i32 { tick() }"
      inner use: {top: 'fn other(«parameters») -> i32 { tick() }', body: "use self::other as «name»;\n«call»;\nshow(a);"}
      inner glob: {top: 'mod other { pub fn «name»(«parameters») -> i32 { super::tick() } }', body: "use other::*;\n«call»;\nshow(a);"}
      let below: "«call»;\nlet «name» = 1;\nshow(«name»);"

  - hazard: imports
    only: [import]
    shadows: [new]
    cases:
      function of that name below: {bottom: 'fn «name»(_: i32) -> i32 { 99 }'}
      name from another module: {imports: 'use crate::kit::tick as «name»;', body: 'show((«call», «name»()));'}
      imported under an alias: {imports: 'use crate::modern::«name» as other;', body: 'show((«call», other(1)));'}
      already in a nested use: {imports: 'use crate::{modern::{«name»}};', body: 'show((«call», «name»(1)));'}
      name from a glob: {imports: 'use other::*;', top: 'mod other { pub fn «name»(_: i32) -> i32 { 99 } }', body: 'show((«call», «name»(1)));'}
      only under cfg: {imports: "#[cfg(test)]\nuse crate::modern::«name»;"}
      inner module:
        top: "mod cart {\n    use crate::kit::*;\n    pub fn total(a: i32) -> i32 { «call» }\n}"
        body: show(cart::total(a));

  - hazard: attributes
    only: [remove]
    cases:
      statement under cfg: "#[cfg(test)]\n«call»;\nshow(a);"
      last statement under an attribute: "show(a);\n#[allow(unused)]\n«call»;"
      inner attribute and doc: {only: [import], head: "//! The cart.\n#![allow(unused)]"}
      last use is under cfg: {only: [import], imports: "#[cfg(test)]\nuse std::fmt;"}
      derive below the imports: {only: [import], top: "#[derive(Debug)]\nstruct Cart;", body: 'show((«call», Cart));'}
      among other attributes: {only: [remove attribute], top: "#[inline] #[cfg(test)]\nfn total() -> i32 { 1 }\nfn total() -> i32 { 2 }", body: show(total());}

  - hazard: removal
    only: [remove]
    cases:
      only statement of an if: "if a < 0 {\n    «call»;\n}\nshow(a);"
      tail of a block: "if a > 0 {\n    show(b);\n    «call»\n}"
      match arm: "match a {\n    0 => «call»,\n    _ => show(a),\n}"
      body of a closure: "let inner = || «call»;\nshow(inner());"
      shares its line: show(a); «call»; show(b);
      initialiser: "let value = «call»;\nshow(value);"

  - hazard: lookalikes
    only: [move, repeat, wrap, remove]
    cases:
      string: show("«call»");
      raw string: 'show(r#"do not write "«call»" here"#);'
      stringify: show(stringify!(«call»));
      comment: "// «call»\nshow(a); /* «call» */"
      function of another module:
        top: "mod other {\n    pub use crate::kit::emit as square;\n    pub use crate::kit::emit as old_twice;\n    pub use crate::kit::emit as debug;\n    pub use crate::kit::emit;\n}"
        body: "other::«call»;\nshow(a);"

  - hazard: renames
    only: [rename]
    cases:
      shadows an earlier let: "let new_total = b;\nlet old_total = a;\nshow((old_total, new_total));"
      shadowed by a later let: "let old_total = a;\nlet new_total = b;\nshow((old_total, new_total));"
      captured by a format string: "let old_total = a;\nshow(format!(\"the total is {old_total}\"));"
      format string names the new one: "let new_total = b;\nlet old_total = a;\nshow((old_total, format!(\"{new_total}\")));"
      shorthand field: {imports: mod outside;, body: "let old_total = a;\nshow(outside::Cart { old_total });", files: {outside.rs: "#[derive(Debug)]\npub struct Cart { pub old_total: i32 }"}}
      used outside: {imports: mod outside;, top: 'fn old_total() -> i32 { 1 }', body: 'show(outside::got());', files: {outside.rs: 'pub fn got() -> i32 { super::old_total() }'}}
      re-export: {imports: "mod outside;\npub use outside::old_total;", body: show(old_total());, files: {outside.rs: 'pub fn old_total() -> i32 { 1 }'}}
      two files: {imports: mod other;, body: 'show(other::old_total());', files: {other.rs: 'pub fn old_total() -> i32 { 1 }'}}
