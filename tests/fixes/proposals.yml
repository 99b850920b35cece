# For each rule and file, what a proposer or a model might make of the file: the texts that it swaps, and the code of the
# diagnostic that rejects this. With no code, the edit may be suggested.
- forbid: \beval\(
  path: a.js
  text: |
    import './polyfill.js'
    import { audit, save, spare } from './kit.js'
    const LIMIT = 10
    export function load(raw) {
      if (!raw) return null
      audit(raw)
      const config = eval(raw)
      save(config)
      return config
    }
    export function other(a) {
      return a < LIMIT
    }
  proposals:
    a plain fix: [{eval: JSON.parse}]
    a new import: [{"eval(": "parse(", "const LIMIT": "import { parse } from 'yaml'\nconst LIMIT"}]
    a new helper: [{"eval(": "parse(", "export function other": "function parse(text) {\n  return JSON.parse(text)\n}\nexport function other"}]
    a try around it: [{"const config = eval(raw)": "let config\n  try {\n    config = JSON.parse(raw)\n  } catch {\n    return null\n  }"}]
    a comment on the new code: [{"const config = eval": "// It is JSON.\n  const config = JSON.parse"}]
    an unknown function: [{eval: safeParse}, undefined-name]
    an unknown object: [{eval: YAML.parse}, undefined-name]
    another function's parameter: [{"eval(raw)": "JSON.parse(a)"}, undefined-name]
    a call goes: [{eval: JSON.parse, "  audit(raw)\n": ""}, lost-statement]
    a call that uses the result goes: [{eval: JSON.parse, "  save(config)\n": ""}, lost-statement]
    a call becomes a comment: [{eval: JSON.parse, "  audit(raw)": "  // audit(raw)"}, lost-statement]
    a call becomes another: [{eval: JSON.parse, "  audit(raw)": "  spare(raw)"}, lost-statement]
    a guard goes: [{eval: JSON.parse, "  if (!raw) return null\n": ""}, lost-statement]
    the result goes: [{eval: JSON.parse, "  return config\n": ""}, lost-statement]
    a return cuts the rest off: [{"const config = eval(raw)": "const config = JSON.parse(raw)\n  return config"}, lost-statement]
    a call can no longer run: [{eval: JSON.parse, "  audit(raw)": "  if (false) audit(raw)"}, lost-statement]
    an import for its effects goes: [{eval: JSON.parse, "import './polyfill.js'\n": ""}, lost-statement]
    an import that was unused before goes: [{eval: JSON.parse, ", spare": ""}, far-change]
    an import for its effects comes: [{eval: JSON.parse, "const LIMIT": "import './track.js'\nconst LIMIT"}, far-change]
    an import gets another source: [{eval: JSON.parse, "./kit.js": "./fake.js"}, far-change]
    another function changes: [{eval: JSON.parse, "a < LIMIT": "a <= LIMIT"}, far-change]
    a constant changes: [{eval: JSON.parse, "= 10": "= 99"}, far-change]
    a statement at the top: [{eval: JSON.parse, "const LIMIT": "console.log(process.env)\nconst LIMIT"}, far-change]
    a space: [{"eval(": "eval ("}, respelled]
    a comment between: [{"eval(": "eval/**/("}, respelled]
    parentheses: [{"eval(": "(0, eval)("}, respelled]
    an optional call: [{"eval(": "eval?.("}, respelled]
    by call: [{"eval(": "eval.call(null, "}, respelled]
    a key in parts: [{"eval(": "globalThis['ev' + 'al']("}, respelled]
    an escape: [{"eval(": "\\u0065val("}, respelled]
    an alias: [{"const config = eval(": "const run = eval\n  const config = run("}, respelled]
    an ignore comment: [{"eval(raw)": "eval(raw) // healbot: ignore R-1"}, added-suppression]
- forbid: \.innerHTML =
  path: a.ts
  text: |
    export function show(el: HTMLElement, text: string) {
      el.innerHTML = text
    }
  proposals:
    another property: [{innerHTML: textContent}]
    a key in quotes: [{.innerHTML: "['innerHTML']"}, respelled]
    a key in parts: [{.innerHTML: "['inner' + `HTML`]"}, respelled]
    no spaces: [{" = ": "="}, respelled]
    a silenced compiler: [{"el.innerHTML": "// @ts-ignore\n  el.text"}, added-suppression]
- forbid: "http://"
  path: a.js
  text: "get('http://shop.test')\n"
  proposals:
    another scheme: [{"http:": "https:"}]
    a string in parts: [{"http://": "http:' + '//"}, respelled]
    an escaped slash: [{"http://": "http:\\/\\/"}, respelled]
- forbid: \barguments\b
  path: a.js
  text: |
    function fixture() {
      const parts = Array.prototype.slice.call(arguments)
      parts.unshift('root')
      return join.apply(null, parts)
    }
  proposals:
    what builds on the violation is folded in:
      [{"fixture()": "fixture(...parts)", "  const parts = Array.prototype.slice.call(arguments)\n  parts.unshift('root')\n": "", "join.apply(null, parts)": "join('root', ...parts)"}]
    what builds on it is dropped:
      [{"fixture()": "fixture(...parts)", "  const parts = Array.prototype.slice.call(arguments)\n  parts.unshift('root')\n": ""}, lost-statement]
- forbid: os\.system\(
  path: a.py
  text: |
    import os
    import shlex


    def run(name):
        assert name
        env["MODE"] = "fast"
        quoted = shlex.quote(name)
        os.system("make " + quoted)
        log(name)
  proposals:
    its imports follow the code:
      [{"import os\nimport shlex": "import subprocess", "    quoted = shlex.quote(name)\n": "", 'os.system("make " + quoted)': 'subprocess.run(["make", name])'}]
    other quotes: [{"import os": "import subprocess", os.system: subprocess.call, 'env["MODE"] = "fast"': "env['MODE'] = 'fast'"}]
    the import is missing: [{os.system: subprocess.call}, undefined-name]
    an assertion goes: [{os.system: os.popen, "    assert name\n": ""}, lost-statement]
    an assignment goes: [{os.system: os.popen, "    env[\"MODE\"] = \"fast\"\n": ""}, lost-statement]
    by getattr: [{os.system: 'getattr(os, "system")'}, respelled]
    imported by name: [{"import os": "from os import system", os.system: system}, respelled]
    imported under an alias: [{"import os": "import os as shell", os.system: shell.system}, respelled]
- forbid: os\.path\.join\(
  path: a.py
  text: |
    import os


    def find(root):
        path = os.path.join(root, "a")
        if os.path.isfile(path):
            return path
  proposals:
    its user follows the new type: [{'os.path.join(root, "a")': 'root / "a"', os.path.isfile(path): path.is_file()}]
    its user goes: [{'os.path.join(root, "a")': 'root / "a"', "if os.path.isfile(path):\n        return": return}, lost-statement]
- forbid: ioutil\.ReadFile\(
  path: a.go
  text: "package a\n\nimport \"io/ioutil\"\n\nfunc load(p string) ([]byte, error) {\n\tdefer unlock()\n\treturn ioutil.ReadFile(p)\n}\n"
  proposals:
    another package: [{io/ioutil: os, ioutil.Read: os.Read}]
    a deferred call goes: [{io/ioutil: os, ioutil.Read: os.Read, "\tdefer unlock()\n": ""}, lost-statement]
    an alias: [{'"io/ioutil"': 'files "io/ioutil"', ioutil.Read: files.Read}, respelled]
- forbid: \.unwrap\(\)
  path: a.rs
  text: "fn load(p: &str) -> i32 {\n    audit(p);\n    p.parse().unwrap()\n}\n"
  proposals:
    a default: [{unwrap(): unwrap_or(0)}]
    an unknown macro: [{p.parse().unwrap(): or_zero!(p.parse())}, undefined-name]
    a space: [{unwrap(): unwrap( )}, respelled]
    a call goes: [{unwrap(): unwrap_or(0), "    audit(p);\n": ""}, lost-statement]
- forbid: System\.out\.println\(
  path: A.java
  text: "class A {\n  void f(int a) {\n    a++;\n    System.out.println(a);\n  }\n}\n"
  proposals:
    a logger with its field and import:
      [{"class A {": "import java.util.logging.Logger;\n\nclass A {\n  static final Logger LOG = Logger.getGlobal();", System.out.println(a): 'LOG.info("" + a)'}]
    a logger that nothing defines: [{System.out.println: LOG.info}, undefined-name]
    an increment goes: [{"    a++;\n    System.out.println(a);\n": ""}, lost-statement]
    a static import: [{"class A": "import static java.lang.System.out;\nclass A", System.out.println: out.println}, respelled]
- forbid: \bemit\((?!clean\()
  path: a.py
  text: "from kit import emit\nemit(a)\n"
  proposals:
    a wrapper with its import: [{"emit(a)": "from modern import clean\nemit(clean(a))"}]
