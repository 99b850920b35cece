kit: go
main: main.go
comment: //
frame: |
  «head»
  package PROGRAM

  import "trial/kit"
  «imports»
  «top»

  func Main() {
  	«remark»
  	a, b := «a», «b»
  	kit.Show(a, b)
  	«body»
  }
  «bottom»
bodies: ['kit.Show(«call»)', "value := «call»\nkit.Show(value, a, b)", 'kit.Show([]any{«call», a}, b)']

migrations:
  move:
    {old: kit.OldTwice($A), new: modern.Twice($A), tags: [value, import], import_line: import "trial/modern",
     names: {old: [kit], new: [modern]}}
  builtin: {old: 'kit.Larger($A, $B)', new: 'max($A, $B)', tags: [value], names: {new: [max]}}
  repeat: {old: kit.Square($A), new: $A * $A, tags: [value, operator], names: {old: [kit]}}
  reorder: {old: 'kit.TakeFrom($A, $B)', new: $B - $A, tags: [value, operator, two]}
  drop: {old: 'kit.First($A, $B)', new: $A, tags: [value, two]}
  condition: {old: 'kit.Both($A, $B)', new: $A && $B, tags: []}
  wrap:
    {old: kit.Emit($A), new: kit.Emit(modern.Clean($A)), wrapper: modern.Clean, tags: [value, import],
     import_line: import "trial/modern", names: {new: [modern]}}
  wrap value:
    {old: result = $A, new: result = modern.Clean($A), wrapper: modern.Clean, operand: '([^\r\n]+)', tags: [],
     import_line: import "trial/modern"}
  library: {old: strconv.Itoa($A), new: fmt.Sprint($A), tags: [], import_line: import "fmt"}
  alias: {old: 'interface{}', new: any, tags: []}
  remove: {old: kit.Debug($A), new: '', tags: [], names: {old: [kit]}}
  rename: {old: OldTotal, new: NewTotal, tags: []}

groups:
  - hazard: none
    cases:
      argument: kit.Show(«call»)
      closure: "get := func() int { return «call» }\nkit.Show(get())"
      loop: "for i := 0; i < 2; i++ {\n\tkit.Show(i, «call»)\n}"
      field: 'kit.Show(struct{ n int }{n: «call»})'
      method: {top: "type cart struct{}\n\nfunc (cart) total(a, b int) int {\n\treturn «call»\n}", body: 'kit.Show(cart{}.total(a, b))'}
      booleans: {only: [condition], A: a > 3, B: b > 3}
      statement: {only: [remove], body: "kit.Show(a)\n«call»\nkit.Show(b)"}
      statement in a branch: {only: [remove], body: "if a > 0 {\n\t«call»\n\tkit.Show(a)\n}"}
      assignment: {only: [wrap value], body: "var result int\n«call»\nkit.Show(result)"}
      local: {only: [rename], body: "OldTotal := a + b\nkit.Show(OldTotal)"}
      type: {only: [alias], body: "var value interface{} = a\nkit.Show(value)"}

  - hazard: effects
    only: [repeat, two]
    cases:
      call: {A: kit.Tick()}
      two calls: {A: kit.Tick(), B: kit.Tick() * 3, only: [two]}
      skipped call: {A: a < 0, B: kit.Tick() > 0, only: [condition]}
      receive: {A: <-queue, B: <-queue, body: "queue := make(chan int, 3)\nqueue <- 1\nqueue <- 2\nqueue <- 4\nkit.Show(«call»)\nkit.Show(len(queue))"}
      copy: {A: 'copy(list[1:], list)', body: "list := []int{1, 2, 3}\nkit.Show(«call», list)"}
      function literal: {A: 'func() int { a++; return a }()', body: "kit.Show(«call»)\nkit.Show(a)"}
      removed call: {only: [remove], A: kit.Tick(), body: "«call»\nkit.Show(kit.Tick())"}
      removed receive: {only: [remove], A: <-queue, body: "queue := make(chan int, 1)\nqueue <- 1\n«call»\nkit.Show(len(queue))"}
      removed recover: {only: [remove], A: recover(), body: "defer func() {\n\t«call»\n}()\npanic(a)"}

  - hazard: precedence
    only: [operator]
    cases:
      sum inside: {A: a + 1, B: b - 1}
      negative inside: {A: -a, B: -b}
      shift inside: {A: a << 1, B: b << 1}
      pointer inside: {A: '*p', body: "p := &a\nkit.Show(1000/«call»)"}
      divisor: kit.Show(1000 / «call»)
      subtrahend: kit.Show(100 - «call»)
      negated: kit.Show(-«call»)
      or inside: {only: [condition], A: a > 0 || b > 0, B: b < 0}
      not outside: {only: [condition], A: a < 0, B: b < 0, body: kit.Show(!«call»)}
      sum dropped into a product: {only: [drop], A: a + 1, body: kit.Show(«call» * 3)}
      expression statement: {only: [operator, drop, builtin], body: «call»}
      deferred: {only: [operator, drop, builtin, move], body: defer «call»}
      literal in a header: {only: [repeat, drop], top: 'type box struct{ n int }', A: 'box{2}.n', body: "if «call» > 0 {\n\tkit.Show(a)\n}"}

  - hazard: tuples
    only: [wrap value]
    cases:
      two values: {A: 'a, b', body: "var other, result int\nother, «call»\nkit.Show(other, result)"}
      call with two results: {A: kit.Pair(), body: "var other, result int\nother, «call»\nkit.Show(other, result)"}
      comma ok: {A: 'prices[a]', body: "prices := map[int]int{}\nvar price int\nvar result bool\nprice, «call»\nkit.Show(price, result)"}
      trailing comment: {A: a // the value, body: "var result int\n«call»\nkit.Show(result)"}

  - hazard: shadowing
    only: [move, builtin, repeat, wrap, remove]
    shadows: [old, new]
    cases:
      parameter: "func(«name» kit.Decoy) {\n\t_ = «call»\n}(kit.Decoy{})"
      local: "«name» := kit.Decoy{}\n_ = «name»\n_ = «call»"
      statement under a local: {only: [remove], body: "«name» := kit.Decoy{}\n«name».Show(a)\n«call»"}
      if header: "if «name» := (kit.Decoy{}); «name» == «name» {\n\t_ = «call»\n}"
      range: "for _, «name» := range []kit.Decoy{{}} {\n\t_, _ = «name», «call»\n}"
      type switch: "switch «name» := any(kit.Decoy{}).(type) {\ncase kit.Decoy:\n\t_, _ = «name», «call»\n}"
      named result: "func() («name» kit.Decoy) {\n\t_ = «call»\n\treturn\n}()"
      receiver: {top: "type cart struct{ kit.Decoy }\n\nfunc («name» cart) total(a, b int) { _ = «call» }", body: 'cart{}.total(a, b)'}
      declared below: "_ = «call»\n«name» := 1\n_ = «name»"
      type named any: {only: [alias], body: "type any = int\nvar value interface{} = \"text\"\nkit.Show(value)"}

  - hazard: late declarations
    only: [import, builtin]
    shadows: [new]
    cases:
      function below: {bottom: 'func «name»(x, y int) int { return 99 }'}
      function in another file: {files: {outside.go: "package PROGRAM\n\nfunc «name»(x, y int) int { return 99 }"}}
      variable in another file: {files: {other.go: "package PROGRAM\n\nvar (\n\t«name» = 1\n)"}}

  - hazard: imports
    only: [import]
    cases:
      name of another import: {imports: import modern "strings", body: 'kit.Show(«call», modern.ToUpper("x"))'}
      imported under an alias: {imports: import other "trial/modern", body: 'kit.Show(«call», other.Twice(1))'}
      blank import: {imports: import _ "trial/modern"}
      already imported: {imports: "import (\n\t\"strings\"\n\t\"trial/modern\"\n)", body: 'kit.Show(«call», modern.Twice(1), strings.ToUpper("x"))'}
      build constraint: {head: "//go:build !never\n\n"}
      embed directive: {imports: import _ "embed", top: "//go:embed data.txt\nvar data string", body: 'kit.Show(«call», data)', files: {data.txt: text}}
      last use of an import: {only: [library], imports: import "strconv"}
      import still in use: {only: [library], imports: import "strconv", body: 'kit.Show(«call», strconv.Quote("x"))'}
      dropped operand was the last use of an import: {only: [drop], imports: import "math", B: math.MaxInt8}
      removal of the last use of an import: {only: [remove], imports: import "math", A: math.Pi, body: «call»}
      dropped operand was the last use of a variable: {only: [drop], B: extra, body: "extra := 1\nkit.Show(«call»)"}
      removal of the last use of a variable: {only: [remove], A: extra, body: "extra := 1\n«call»"}
      variable that is then only assigned: {only: [remove], A: extra, body: "extra := 1\nextra = 2\n«call»"}
      last use of a range variable: {only: [remove], A: i, body: "for i := range []int{1} {\n\t«call»\n}"}
      last use of a type switch's variable: {only: [remove], A: value, body: "switch value := any(a).(type) {\ncase int:\n\t«call»\n}"}

  - hazard: removal
    only: [remove]
    cases:
      only statement of an if: "if a < 0 {\n\t«call»\n}"
      deferred: "defer «call»\nkit.Show(a)"
      goroutine: "go «call»\nkit.Show(a)"
      condition: "if «call» {\n\tkit.Show(a)\n}"
      header of an if: "if «call»; a > 0 {\n\tkit.Show(a)\n}"
      step of a loop: "for i := 0; i < 2; «call» {\n\ti++\n\tkit.Show(i)\n}"
      labelled: "goto done\ndone:\n«call»"
      shares its line: kit.Show(a); «call»; kit.Show(b)
      returned: "get := func() (ok bool) { return «call» }\nkit.Show(get())"

  - hazard: lookalikes
    only: [move, repeat, wrap, remove]
    cases:
      string: kit.Show("«call»")
      raw string: "kit.Show(`do not write\n«call»\nhere`)"
      comment: "// «call»\nkit.Show(a) /* «call» */"
      field of another value: {only: [move, repeat, remove], body: "var shop struct{ kit kit.Decoy }\nshop.«call»\n_ = shop"}

  - hazard: renames
    only: [rename]
    cases:
      name taken: "OldTotal, NewTotal := a, b\nkit.Show(OldTotal, NewTotal)"
      captures an outer name: {top: var NewTotal = 50, body: "OldTotal := a\nkit.Show(OldTotal, NewTotal)"}
      captures a name of another file: {body: "OldTotal := a\nkit.Show(OldTotal, NewTotal)", files: {other.go: "package PROGRAM\n\nvar NewTotal = 50"}}
      used outside: {top: var OldTotal = 1, body: kit.Show(got()), files: {outside.go: "package PROGRAM\n\nfunc got() int { return OldTotal }"}}
      declared outside: {body: kit.Show(OldTotal), files: {outside.go: "package PROGRAM\n\nvar OldTotal = 1"}}
      two files: {body: kit.Show(OldTotal), files: {other.go: "package PROGRAM\n\nvar OldTotal = 1"}}
      user has the new name: {body: "NewTotal := b\nkit.Show(OldTotal, NewTotal)", files: {other.go: "package PROGRAM\n\nvar OldTotal = 1"}}
      method of an interface outside:
        top: "type cart struct{}\n\nfunc (cart) OldTotal() int { return 1 }"
        body: "_, ok := any(cart{}).(totaller)\nkit.Show(ok)"
        files: {outside.go: "package PROGRAM\n\ntype totaller interface{ OldTotal() int }"}
