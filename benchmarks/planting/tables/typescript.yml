extends: javascript
main: main.ts

groups:
  - hazard: none
    cases:
      typed function: {top: "function total(a: number, b: number): number {\n  return «call»\n}", body: 'show(total(a, b))'}

  - hazard: precedence
    only: [operator, drop, member]
    cases:
      cast inside: {A: a as number, B: b as number}
      cast outside: show((«call» as number).toFixed())
      non-null outside: show(«call»!.toFixed())

  - hazard: shadowing
    only: [import]
    shadows: [old, new]
    cases:
      parameter property: "class Cart {\n  constructor(private «name»: any) { show(«call») }\n}\nnew Cart(decoy)"
      namespace export:
        top: "namespace shop {\n  export const «name» = decoy\n  export const total = (a: number) => «call»\n}"
        body: show(shop.total(a))
      merged namespace:
        top: "namespace shop { export const «name» = decoy }\nnamespace shop { export const total = (a: number) => «call» }"
        body: show(shop.total(a))

  - hazard: imports
    only: [import]
    shadows: [new]
    cases:
      imported only as a type: {imports: "import type { «name» } from '../modern.js'", top: type Fix = typeof «name»}
      inline type import: {imports: "import { type «name» } from '../modern.js'", top: type Fix = typeof «name»}
      enum of that name: {top: 'enum «name» { One }'}
      ambient declaration: {top: 'declare const «name»: any'}

  - hazard: pragmas
    only: [remove]
    cases:
      expected error: {A: a.missing, body: "// @ts-expect-error\n«call»\nshow(a)"}
      unchecked file: {only: [import], head: // @ts-nocheck, body: "const text: string = «call»\nshow(text)"}
