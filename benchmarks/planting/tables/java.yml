kit: java
main: Main.java
comment: //
bom: false
exports: [show, tick, risky, oldTwice, magnitude, square, takeFrom, first, when, emit, debug]
parameters: [int x, 'int x, int y']
frame: |
  «head»
  package PROGRAM;

  import static kit.Kit.«use»;
  «imports»

  public class Main {
      «top»
      public static void main() throws Exception {
          «remark»
          int a = «a», b = «b»;
          «body»
      }
  }
  «bottom»
bodies: ['show(«call»);', "int value = «call»;\nshow(value + \" \" + a);", 'show(java.util.List.of(«call», a));']

migrations:
  move: {old: oldTwice($A), new: Modern.twice($A), tags: [value, import, class], import_line: import kit.Modern;, names: {new: [Modern]}}
  builtin: {old: magnitude($A), new: Math.abs($A), tags: [value, class], names: {new: [Math]}}
  repeat: {old: square($A), new: $A * $A, tags: [value, operator]}
  reorder: {old: 'takeFrom($A, $B)', new: $B - $A, tags: [value, operator, two]}
  drop: {old: 'first($A, $B)', new: $A, tags: [value, two]}
  condition: {old: 'when($A, $B)', new: '$A > 0 ? $B : 0', tags: [value, operator, two]}
  wrap:
    {old: emit($A), new: emit(clean($A)), wrapper: clean, tags: [value, import], import_line: import static kit.Modern.clean;,
     names: {new: [clean]}}
  lambda: {old: .orElse($A), new: .orElseGet(() -> $A), tags: []}
  remove: {old: debug($A), new: '', tags: []}
  remove annotation: {old: '@Deprecated', new: '', tags: []}
  rename: {old: oldTotal, new: newTotal, tags: []}

groups:
  - hazard: none
    cases:
      argument: show(«call»);
      lambda: "java.util.function.IntSupplier get = () -> «call»;\nshow(get.getAsInt());"
      loop: "for (int i = 0; i < 2; i++) {\n    show(«call»);\n}"
      array: "int[] values = {«call», b};\nshow(values[0]);"
      method: {top: "static int total(int a, int b) {\n    return «call»;\n}", body: 'show(total(a, b));'}
      default: {only: [lambda], body: show(java.util.Optional.of(b)«call»);}
      statement: {only: [remove], body: "show(a);\n«call»;\nshow(b);"}
      statement in a branch: {only: [remove], body: "if (a > 0) {\n    «call»;\n    show(a);\n}"}
      local: {only: [rename], body: "int oldTotal = a + b;\nshow(oldTotal);"}
      annotation: {only: [remove annotation], top: "@Deprecated\nstatic int total() { return 1; }", body: show(total());}

  - hazard: effects
    only: [repeat, two]
    cases:
      call: {A: tick()}
      two calls: {A: tick(), B: tick() * 3, only: [two]}
      skipped call: {A: '0', B: tick(), only: [two]}
      increment: {A: a++, B: a}
      assignment: {A: a, B: (a += 5), only: [two]}
      call that writes the other operand: {only: [two], top: "static int n = 1;\nstatic int bump() { return n += 5; }", A: n, B: bump()}
      constructor: {top: 'static class Meter { int n = tick(); }', A: new Meter().n}
      iterator: {A: items.next(), body: "var items = java.util.List.of(1, 2, 3).iterator();\nshow(«call»);\nshow(items.next());"}
      call made lazy: {only: [lambda], A: tick(), body: show(java.util.Optional.of(b)«call»);}
      changing local moved into a lambda: {only: [lambda], body: "a++;\nshow(java.util.Optional.of(b)«call»);"}
      removed call: {only: [remove], A: tick(), body: "«call»;\nshow(tick());"}
      removed increment: {only: [remove], A: a++, body: "«call»;\nshow(a);"}
      removed constructor: {only: [remove], top: 'static class Meter { int n = tick(); }', A: new Meter(), body: "«call»;\nshow(tick());"}
      removed checked exception: {only: [remove], A: risky(), body: "try {\n    «call»;\n} catch (java.io.IOException error) {\n    show(b);\n}\nshow(a);"}

  - hazard: precedence
    only: [operator]
    cases:
      sum inside: {A: a + 1, B: b - 1}
      conditional inside: {A: 'a > 0 ? 2 : 3', B: 'b > 0 ? 4 : 5'}
      negative inside: {A: -a, B: -b}
      shift inside: {A: a << 1, B: b << 1}
      subtrahend: show(100 - «call»);
      negated: show(-«call»);
      cast outside: show((Object) «call»);
      concatenated: 'show("total " + «call» + "!");'
      sum dropped into a product: {only: [drop], A: a + 1, body: show(«call» * 3);}
      expression statement: {only: [operator, drop], body: "«call»;\nshow(a);"}

  - hazard: shadowing
    only: [class]
    shadows: [new]
    cases:
      local: "kit.Decoy «name» = null;\nshow(«call»);"
      parameter: {top: 'static int total(int a, kit.Decoy «name») { return «call»; }', body: 'show(total(a, null));'}
      field: {top: static kit.Decoy «name»;}
      nested class: {top: 'static class «name» extends kit.Decoy {}'}
      local class: "class «name» extends kit.Decoy {}\nshow(«call»);"
      type parameter: {top: 'static <«name» extends kit.Decoy> int total(int a) { return «call»; }', body: show(total(a));}
      pattern variable: "Object any = new kit.Decoy();\nif (any instanceof kit.Decoy «name») show(«call»);"
      lambda parameter: java.util.List.of(new kit.Decoy()).forEach(«name» -> show(«call»));
      record component: {top: 'record Cart(kit.Decoy «name») { int total(int a) { return «call»; } }', body: show(new Cart(null).total(a));}
      inherited field:
        top: 'static class Cart extends Outside { int total(int a) { return «call»; } }'
        body: show(new Cart().total(a));
        files: {Outside.java: "package PROGRAM;\n\nclass Outside { kit.Decoy «name»; }"}
      method: {only: [wrap], top: 'static int «name»(int x) { return 99; }'}
      method with other parameters: {only: [wrap], top: 'static void «name»() {}'}
      inherited method:
        only: [wrap]
        top: 'static class Cart extends kit.Decoy { int total(int a) { return «call»; } }'
        body: show(new Cart().total(a));
      method of an anonymous class's parent: {only: [wrap], body: 'show(new kit.Decoy() { int total() { return «call»; } }.total());'}

  - hazard: shadowing
    cases:
      old name in an inner class:
        only: [repeat]
        top: "static class Cart {\n    int square (int x) { return tick(); }\n    int total(int a) { return «call»; }\n}"
        body: show(new Cart().total(a));
      old name inherited:
        only: [repeat]
        top: 'static class Cart extends Outside { int total(int a) { return «call»; } }'
        body: show(new Cart().total(a));
        files: {Outside.java: "package PROGRAM;\n\nclass Outside { int square(int x) { return 99; } }"}

  - hazard: imports
    only: [class]
    shadows: [new]
    cases:
      class below: {bottom: 'class «name» extends kit.Decoy {}'}
      class in the same package:
        body: "show(«call»);\nshow(«name».twice(1));"
        files: {«name».java: "package PROGRAM;\n\nclass «name» extends kit.Decoy {}"}
      name from another package:
        imports: import PROGRAM.other.«name»;
        files: {other/«name».java: "package PROGRAM.other;\n\npublic class «name» extends kit.Decoy {}"}
      name from a wildcard:
        only: [move]
        imports: import PROGRAM.other.*;
        body: "show(«call»);\nshow(«name».twice(1));"
        files: {other/«name».java: "package PROGRAM.other;\n\npublic class «name» extends kit.Decoy {}"}
      static name from another class: {only: [wrap], imports: import static kit.Decoy.clean;}
      static name from a wildcard: {only: [wrap], imports: import static kit.Decoy.*;, body: "show(«call»);\nshow(clean(1));"}
      already imported by a wildcard: {only: [import], imports: import kit.*;}
      import in a comment: {only: [import], head: "/*\nimport kit.Modern;\nimport static kit.Modern.clean;\n*/"}

  - hazard: removal
    only: [remove]
    cases:
      body of an if: "if (a < 0) «call»;\nshow(a);"
      body of an else: "if (a > 0) show(b);\nelse «call»;\nshow(a);"
      body of a loop: "for (int i = 0; i < 2; i++) «call»;\nshow(a);"
      step of a loop: "for (int i = 0; i < 2; «call») show(i++);"
      body of a lambda: "Runnable inner = () -> «call»;\ninner.run();\nshow(a);"
      arm of a switch: "switch (a) {\n    case 0 -> «call»;\n    default -> show(a);\n}"
      value of a switch: "show(switch (a) {\n    case 0 -> false;\n    default -> «call»;\n});"
      labelled: "done: «call»;\nint value = a;\nshow(value);"
      shares its line: show(a); «call»; show(b);

  - hazard: annotations
    only: [remove annotation]
    cases:
      with arguments: {top: "@Deprecated(since = \"1\")\nstatic int total() { return 1; }", body: show(total());}
      on the line of its method: {top: '@SafeVarargs @Deprecated static <T> int total(T... items) { return 1; }', body: show(total());}
      in a text block: "show(\"\"\"\n    @Deprecated\n    \"\"\");"

  - hazard: lookalikes
    only: [move, repeat, wrap, remove]
    cases:
      string: show("«call»");
      text block: "show(\"\"\"\n    «call»;\n    \"\"\");"
      comment: "// «call»\nshow(a); /* «call» */"
      member of another class:
        body: "Outside.«call»;\nshow(a);"
        files:
          Outside.java: |
            package PROGRAM;

            class Outside {
                static int oldTwice(int x) { return kit.Kit.tick(); }
                static int square(int x) { return kit.Kit.tick(); }
                static int emit(int x) { return kit.Kit.tick(); }
                static int debug(int x) { return kit.Kit.tick(); }
            }

  - hazard: renames
    only: [rename]
    cases:
      name taken: "int oldTotal = a, newTotal = b;\nshow(oldTotal - newTotal);"
      captures a field: {top: static int newTotal = 50;, body: "int oldTotal = a;\nshow(oldTotal - newTotal);"}
      lambda parameter has the new name: "int oldTotal = a;\njava.util.List.of(b).forEach(newTotal -> show(newTotal));\nshow(oldTotal);"
      used outside:
        {top: static int oldTotal = 1;, body: show(Outside.got);, files: {Outside.java: "package PROGRAM;\n\nclass Outside { static int got = Main.oldTotal; }"}}
      two files: {body: show(Other.oldTotal);, files: {Other.java: "package PROGRAM;\n\nclass Other { static int oldTotal = 1; }"}}
      overrides a method from outside:
        top: 'static class Cart extends Outside { int oldTotal() { return 2; } }'
        body: show(new Cart().get());
        files: {Outside.java: "package PROGRAM;\n\nclass Outside { int oldTotal() { return 1; } int get() { return oldTotal(); } }"}
