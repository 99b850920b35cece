extends: javascript
main: main.jsx
bodies: ['show(<p id={«call»} />)', 'show(<p>total: {«call»}</p>)', "const value = «call»\nshow(<p>{value}{a}</p>)"]
frame: |
  «head»
  import { «uses» } from '../kit.js'
  «imports»
  «top»
  export async function main() {
    «remark»
    let a = «a», b = «b»
    «body»
    show(<hr />, typeof h)
  }
  «bottom»

migrations:
  component:
    {old: <OldBox />, new: <Box />, tags: [], import_line: "import { Box } from '../modern.js'",
     names: {old: [OldBox], new: [Box]}}

groups:
  - hazard: none
    cases:
      attribute: show(<p id={«call»} />)
      child: show(<p>total {«call»}</p>)
      element: {only: [component], body: show(<p>«call»</p>)}

  - hazard: shadowing
    only: [component]
    shadows: [old, new]
    cases:
      prop: "const Page = ({ «name» }) => «call»\nshow(<Page «name»={decoy} />)"
      local component: "const «name» = () => <b />\nshow(«call»)"

  - hazard: lookalikes
    only: [move, repeat, wrap, remove]
    cases:
      text of an element: show(<code>«call»</code>)
      text of an attribute: show(<p title="«call»" />)

  - hazard: removal
    only: [remove]
    cases:
      child: show(<p>{«call»}</p>)
      handler: show(<p onClick={() => «call»} />)

  - hazard: pragmas
    only: [import]
    cases:
      element factory: {head: /** @jsx make */, top: 'const make = (tag) => `made ${tag}`'}

  - hazard: renames
    only: [rename]
    cases:
      attribute of the same name: "const oldTotal = a\nshow(<p oldTotal={oldTotal} />)"
