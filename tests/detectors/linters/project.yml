# The project that the files in reports/ are about. Each source has text of every width before its findings, and
# a BOM or CRLF where its tools allow one. In a report, {root} stands for the project's folder.
web app/tide.js: "\uFEFFexport const sky = 'é日🌊'; export const wide = (n) => n == 1;\r\nexport function f() { const s = '🌊'; let size = s.length; return size; }\r\n// eslint-disable-next-line eqeqeq\r\nexport const low = (n) => n == 0; // nosemgrep\r\n"
web app/broken.js: "export function (\n"
eslint.config.mjs: "export default [{ rules: { eqeqeq: 'error', 'prefer-const': 'warn' } }];\n"
.oxlintrc.json: '{"categories": {"correctness": "off"}, "rules": {"eqeqeq": "error"}}'
biome.json: '{"linter": {"rules": {"recommended": false, "style": {"useConst": "error"}}}}'
rules/house.yml: |
  rules:
    - {id: loose, languages: [javascript], severity: ERROR, message: Compare strictly, pattern: $A == $B, fix: $A === $B}
tide.py: "\uFEFFSKY = 'é日🌊'; EMPTY = SKY == None\r\nimport os\r\n"
broken.py: "def f(:\n"
ruff.toml: "lint.select = ['E711', 'F401']\n"
tide.sh: "#!/bin/sh\n\techo 'é日🌊' $1\n"
broken.sh: "#!/bin/sh\nif then\n"
go/go.mod: "module example.test/tide\n\ngo 1.22\n"
go/.golangci.yml: "version: '2'\nlinters: {default: none, enable: [staticcheck]}\n"
go/tide.go: "\uFEFFpackage tide\r\n\r\nfunc High(up bool) (string, bool) { return \"é日🌊\", up == true }\r\n"
Cargo.toml: "[package]\nname = 'tide'\nversion = '0.1.0'\nedition = '2021'\n"
src/lib.rs: "\uFEFFpub fn dry(v: &[u8]) -> (&str, bool) { (\"é日🌊\", v.len() == 0) }\r\n"
