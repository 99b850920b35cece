- forbid: /(password|secret|api_key|token)\s*[:=]\s*['"][^'"]{8,}['"]/i
  pattern: {strategy: replace_with, find: '(password|secret|api_key|token)\s*[:=]\s*[''"][^''"]{8,}[''"]', replace_pattern: "process.env.{UPPER_SNAKE_CASE_KEY}"}
  src/a.ts:
    upper case: ["export const STRIPE_API_KEY = 'made-up-value';\n", "export const STRIPE_API_KEY = process.env.STRIPE_API_KEY;\n"]
    a property: ["f({ user: 'é', clientSecret: \"made-up-value\", token: 'made-up-too' })\n", "f({ user: 'é', clientSecret: process.env.CLIENT_SECRET, token: process.env.TOKEN })\n"]
    a member: ["this.JWTSecret = 'made-up-value'\n", "this.JWTSecret = process.env.JWT_SECRET\n"]
    a field: ["class A { #s3Token = 'made-up-value' }\n", "class A { #s3Token = process.env.S3_TOKEN }\n"]
    a value on the next line: ["const token =\n  'made-up-value'\n", "const token =\n  process.env.TOKEN\n"]
    an escaped quote: ["const token = 'made-up-val\\'ue'\n", "const token = process.env.TOKEN\n"]
    part of a sum: ["const token = 'made-up-value' + a\n", escalated, not-a-secret, part of the value]
    as const: ["const token = 'made-up-value' as const\n", escalated, not-a-secret, part of the value]
    a type: ["interface A { token: 'made-up-value' }\n", escalated, not-a-secret, a type]
    an enum: ["enum A { Token = 'made-up-value' }\n", escalated, not-a-secret]
    a ternary's branch: ["x = a ? token : 'made-up-value'\n", escalated, not-a-secret, not assigned]
    a case: ["switch (a) { case token: 'made-up-value' }\n", escalated, not-a-secret, not assigned]
    inside a string: ["q = \"set password = 'made-up-value'\"\n", escalated, not-a-secret, not a string that is assigned]
    inside a comment: ["// password = 'made-up-value'\n", escalated, not-a-secret, not a string that is assigned]
    the environment itself: ["process.env.TOKEN = 'made-up-value'\n", escalated, not-a-secret]
    two values for one name: ["a = { token: 'made-up-value' }\nb = { token: 'made-up-other' }\n", escalated, conflicting-value, different values]
    process is shadowed: ["function f(process) { const token = 'made-up-value' }\n", escalated, shadowed-name, the file's own]
  src/a.tsx:
    an attribute: ["x = <A apiToken=\"made-up-value\" />\n", "x = <A apiToken={process.env.API_TOKEN} />\n"]
  src/a.py:
    another language: ["token = 'made-up-value'\n", escalated, other-language, "is javascript"]
  src/a.env:
    no grammar: ["token = 'made-up-value'\n", escalated, unfilled-placeholder, placeholder]
- forbid: /password = '/i
  fix: {strategy: replace_with, find: "/password = '.*'/i", replace: "os.environ['{UPPER_SNAKE_CASE_KEY}']", import_line: import os}
  src/a.py:
    a hint for Python: ["dbPassword = 'made-up-value'\n", "import os\n\ndbPassword = os.environ['DB_PASSWORD']\n"]
- forbid: /dangerouslySetInnerHTML\s*=\s*\{\s*\{\s*__html:(?!\s*DOMPurify)/
  pattern:
    strategy: wrap_with
    find: dangerouslySetInnerHTML\s*=\s*\{\s*\{\s*__html:\s*(.+?)\s*\}\s*\}
    wrap_pattern: "dangerouslySetInnerHTML={{ __html: DOMPurify.sanitize({captured}) }}"
    add_import: import DOMPurify from 'dompurify'
  src/a.tsx:
    a template: ["x = <a dangerouslySetInnerHTML={{ __html: `<b>${c}</b>` }} />\n", "import DOMPurify from 'dompurify'\nx = <a dangerouslySetInnerHTML={{ __html: DOMPurify.sanitize(`<b>${c}</b>`) }} />\n"]
    braces in the value: ["x = <a dangerouslySetInnerHTML={{ __html: f({ a: { b } }) }} />\n", "import DOMPurify from 'dompurify'\nx = <a dangerouslySetInnerHTML={{ __html: DOMPurify.sanitize(f({ a: { b } })) }} />\n"]
    braces before the value's end: ["x = <a dangerouslySetInnerHTML={{ __html: f({ a: { b } }) + c }} />\n", "import DOMPurify from 'dompurify'\nx = <a dangerouslySetInnerHTML={{ __html: DOMPurify.sanitize(f({ a: { b } }) + c) }} />\n"]
    a trailing comma: ["x = <a dangerouslySetInnerHTML={{\n  __html: a ? b : c,\n}} />\n", "import DOMPurify from 'dompurify'\nx = <a dangerouslySetInnerHTML={{\n  __html: DOMPurify.sanitize(a ? b : c),\n}} />\n"]
    no spaces: ["x = <a dangerouslySetInnerHTML={{__html:b}} />\n", "import DOMPurify from 'dompurify'\nx = <a dangerouslySetInnerHTML={{__html:DOMPurify.sanitize(b)}} />\n"]
    one is clean already: ["import DOMPurify from \"dompurify\"\nx = <a dangerouslySetInnerHTML={{ __html: DOMPurify.sanitize(b) }}><a dangerouslySetInnerHTML={{ __html: c }} /></a>\n", "import DOMPurify from \"dompurify\"\nx = <a dangerouslySetInnerHTML={{ __html: DOMPurify.sanitize(b) }}><a dangerouslySetInnerHTML={{ __html: DOMPurify.sanitize(c) }} /></a>\n"]
    a value over lines: ["x = <a dangerouslySetInnerHTML={{ __html: f(\nb) }} />\n", escalated, no-match, does not match]
- forbid: /old\(/
  fix: {strategy: replace_with, find: old(, replace: "fresh(tables.{NAME}, "}
  src/a.ts:
    an unknown placeholder: ["old(a)\n", escalated, unfilled-placeholder, placeholder]
- forbid: "/(password|token)\\s*[:=]\\s*['\"][^'\"]{8,}['\"]/i"
  pattern: {"strategy": "replace_with", "find": "(password|token)\\s*[:=]\\s*['\"][^'\"]{8,}['\"]", "replace_pattern": "process.env.{UPPER_SNAKE_CASE_KEY}"}
  src/a.ts:
    a label: ["a = { password: 'Enter your password' }\n", escalated, not-a-secret, "a label"]
    a question: ["a = { password: 'Forgot it?' }\n", escalated, not-a-secret, "a label"]
    a word: ["a = { password: 'Password' }\n", escalated, not-a-secret, "a label"]
    a path: ["a = { password: '/v1/auth/reset-password' }\n", escalated, not-a-secret, "a path"]
    an address: ["a = { password: 'https://shop.test/resetPassword' }\n", escalated, not-a-secret, "a path"]
    a passphrase: ["a = { password: 'correct horse battery' }\n", "a = { password: process.env.PASSWORD }\n"]
    a value that starts with a slash: ["a = { password: '/Zq9ab/cdEf' }\n", "a = { password: process.env.PASSWORD }\n"]
    a client component: ["'use client'\na = { password: 'made-up-value' }\n", escalated, not-a-secret, "browser"]
    a server file: ["'use server'\na = { password: 'made-up-value' }\n", "'use server'\na = { password: process.env.PASSWORD }\n"]
- forbid: "/(password|token)\\s*[:=]\\s*['\"][^'\"]{8,}['\"]/i"
  pattern: {"strategy": "replace_with", "find": "(password|token)\\s*[:=]\\s*['\"][^'\"]{8,}['\"]", "replace_pattern": "process.env.{UPPER_SNAKE_CASE_KEY}"}
  files: {"src/b.ts": "a = { password: 'made-up-other' }\n"}
  src/a.ts:
    another value in another file: ["a = { password: 'made-up-value' }\n", suggested, guessed, "a = { password: process.env.PASSWORD }\n"]
- forbid: "/__html:(?!\\s*DOMPurify)/"
  fix: {"strategy": "wrap_with", "find": "/__html: (\\w+)/", "wrap_pattern": "DOMPurify.sanitize({captured})"}
  src/a.tsx:
    a script: ["x = <script dangerouslySetInnerHTML={{ __html: a }} />\n", escalated, false-match, "not HTML"]
    a style: ["x = <style dangerouslySetInnerHTML={{ __html: a }}></style>\n", escalated, false-match, "not HTML"]
