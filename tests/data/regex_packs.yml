# Rules as release 1.0.0 shipped them in its packs, one for each kind of hint. Teams keep such copies.
contract_meta:
  id: regex_packs
  version: 1

rules:
  non_negotiable:
    - id: PYTHON-BREAKPOINT
      title: No breakpoint is left in
      scope: &python
        - "**/*.py"
        - "!**/{venv,site-packages,node_modules,vendor,_vendor,vendored,third_party,dist,build}/**"
        - "!**/*_pb2{,_grpc}.py"
      behavior:
        forbidden_patterns:
          - pattern: >-
              /(?<![\w.])(?:breakpoint|i?pdb\.set_trace)\(\)(?=[ \t]*(?:$|;|#(?! noqa)))(?<=(?:^|[:;])[ \t]{0,80}[\w.]+\(\))(?<=^(?! *(?:>>>|\.\.\.) )(?:[^'"`#\n]|'[^'\n]*'|"[^"\n]*"){0,200})(?<!\bif\b[^:\n]*(?:[dD]ebug|DEBUG|pdb|PDB)[^:\n]*:[^]{0,120})(?<!\b(?:def|import) breakpoint\b[^]*)/m
            message: A breakpoint makes the program wait for a keyboard. Remove it
        example_violation: |
          def total(items):
              breakpoint()
              return sum(items)
        example_compliant: |
          def total(items):
              return sum(items)
      auto_fix:
        strategy: remove_pattern
        drop_import: [import pdb, import ipdb]

    - id: PYTHON-NOT-IN
      title: Absence is tested with `not in`
      scope: *python
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\bnot (?<!\bis not )(?:[\w.]|\[[^[\]\n]*\]|\([^()\n]*\)|'[^'\n]*'|"[^"\n]*"){1,100} in (?<=^[ \t]{0,80}(?:if|elif|while|assert|return) .{0,200})(?<=^(?! *(?:>>>|\.\.\.) )(?:[^'"`#\n]|'[^'\n]*'|"[^"\n]*"){0,200})(?=.{0,200}[:(\\][ \t]*(?:#|$)|(?<=^[ \t]{0,80}(?:assert|return) .{0,200}))/m
            message: "`not x in y` reads as if it negated x. Write `x not in y`"
        example_violation: |
          if not name in users:
              add(name)
        example_compliant: |
          if name not in users:
              add(name)
      auto_fix:
        strategy: replace_with
        match: not $ITEM in $GROUP
        rewrite: $ITEM not in $GROUP

    - id: PYTHON-OBJECT-BASE
      title: Classes do not name object as their base
      scope: *python
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\(object\)(?=:)(?<=^[ \t]{0,80}class \w+\(object\))(?<!(?:\bdef .*[(,] ?object[,)=]|\bimport .*\bobject$|^object =)[^]*)/m
            message: Every class derives from object in Python 3. Leave it out
        example_violation: |
          class Cart(object):
              items = ()
        example_compliant: |
          class Cart:
              items = ()
      auto_fix:
        strategy: replace_with
        replace: ""
        code_only: true

    - id: PYTHON-UTCNOW
      title: The time in UTC comes from datetime.now
      scope: *python
      behavior:
        forbidden_patterns:
          - pattern: >-
              /(?<![\w.])datetime\.utcnow\(\)(?<=^(?! *(?:>>>|\.\.\.) )(?:[^'"`#\n]|'[^'\n]*'|"[^"\n]*"){0,200})/m
            message: utcnow is deprecated. Use datetime.now(timezone.utc), and drop the zone only where a naive time is needed
        example_violation: |
          from datetime import datetime

          created = datetime.utcnow()
        example_compliant: |
          from datetime import datetime
          from datetime import timezone

          created = datetime.now(timezone.utc).replace(tzinfo=None)
      auto_fix:
        strategy: replace_with
        match: datetime.utcnow()
        rewrite: datetime.now(timezone.utc).replace(tzinfo=None) # the same naive value, so it still compares with others
        import_line: from datetime import timezone
        review: true # a test may patch utcnow

    - id: TESTS-ONLY
      title: No test is left marked with .only
      scope: &javascript
        - "**/*.{test,spec,cy}.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
        - "**/{test,tests,spec,__tests__,e2e}/**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
        - "!**/{node_modules,bower_components,vendor,vendors,third_party,dist,build,out,coverage,fixtures,__fixtures__}/**"
        - "!**/{*.min,*-min,*.bundle,jquery*,bootstrap*,underscore*,backbone*}.js"
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\.only(?=\(|\.each\b)(?<=(?:^|[;{]|=>)[ \t]{0,80}(?:describe|context|suite|it|test)(?:\.describe|\.concurrent|\.serial|)\.only)(?<=^(?![ \t]*\*)(?:[^'"`/\n]|\/(?![/*])|'[^'\n]*'|"[^"\n]*"|`[^`\n]*`){0,200})/m
            message: With .only, the other tests are skipped and the run still passes. Remove it
        example_violation: |
          it.only('adds tax', () => {
            expect(total(100)).toBe(120);
          });
        example_compliant: |
          it('adds tax', () => {
            expect(total(100)).toBe(120);
          });
      auto_fix:
        strategy: remove_pattern

    - id: TESTS-FOCUS
      title: No test is left focused with fit or fdescribe
      scope: *javascript
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\bf(it|describe)(?<=^[ \t]{0,80}f\w+)(?=\(['"`].{0,200}, (?:async )?(?:function\b|\(|\w+ =>))(?<!(?:[{,]\s*f\1\s*[,}]|(?:const|let|var|function|import) f\1\b)[^]*)/m
            message: With a focused test, the others are skipped and the run still passes. Use it or describe
        example_violation: |
          fit('adds tax', () => {
            expect(total(100)).toBe(120);
          });
        example_compliant: |
          it('adds tax', () => {
            expect(total(100)).toBe(120);
          });
      auto_fix:
        strategy: replace_with
        replace: $1
        code_only: true

    - id: TESTS-DEBUG-CALL
      title: No test pauses or prints the page
      scope: *javascript
      behavior:
        forbidden_patterns:
          - pattern: >-
              /(?<![\w$.])(?:screen\.(?:debug|logTestingPlaygroundURL)|page\.pause(?<=\(\{[\w\s,]*\bpage\b[^]{0,5000})|cy\.(?:pause|debug))\(\)(?=;?[ \t]*(?:$|\/\/))(?<=^[ \t]{0,80}(?:await )?[\w.]+\(\))(?!\s*\.)/m
            message: This call is for debugging at your desk. Remove it
        example_violation: |
          it('shows the total', () => {
            screen.debug();
            expect(screen.getByText('120')).toBeVisible();
          });
        example_compliant: |
          it('shows the total', () => {
            expect(screen.getByText('120')).toBeVisible();
          });
      auto_fix:
        strategy: remove_pattern
        drop_import:
          - import { screen } from '@testing-library/dom'
          - import { screen } from '@testing-library/react'
          - import { screen } from '@testing-library/vue'

    - id: SECURITY-NOOPENER-JSX
      title: A component's link to a new tab gives that page no handle on this one
      scope:
        - "**/*.{js,jsx,tsx}"
        - "!**/{node_modules,bower_components,vendor,vendors,third_party,dist,build,out,coverage,fixtures,__fixtures__}/**"
        - "!**/{*.min,*-min,*.bundle,jquery*,bootstrap*,underscore*,backbone*}.js"
      behavior:
        forbidden_patterns:
          - pattern: >-
              /<a(?=\s)(?<=^(?![ \t]*\*)(?:[^'"`/\n]|\/(?![/*])|'[^'\n]*'|"[^"\n]*"|`[^`\n]*`){0,200})(?=(?:[^<>]|=>){0,1000}\starget="_blank")(?=(?:\s+(?!rel\b)[\w-]+(?:="[^"]*"|=\{(?:[^{}]|\{[^{}]*\})*\}|)){1,30}\s*\/?>)/m
            message: Older browsers let the opened page redirect this one. Add rel="noopener"
        example_violation: |
          <a href={url} target="_blank">Docs</a>
        example_compliant: |
          <a href={url} target="_blank" rel="noopener">Docs</a>
      auto_fix:
        strategy: add_attribute
        add: rel="noopener"

    - id: SECURITY-NOOPENER-HTML
      title: A page's link to a new tab gives that page no handle on this one
      scope:
        - "**/*.{html,ejs,hbs,vue,svelte}"
        - "!**/{node_modules,bower_components,vendor,vendors,third_party,dist,build,_build,_site,out,coverage,htmlcov,fixtures,__fixtures__}/**"
        - "!**/{test,tests,spec,__tests__,e2e}/**"
      behavior:
        forbidden_patterns:
          - pattern: >-
              /target="_blank"(?<=<a(?:\s+(?!:?rel\b|v-bind\b)[\w:@.-]+(?:="[^"]*"|=\{[^{}]*\}|)){0,30}\s+target="_blank")(?=(?:\s+(?!:?rel\b|v-bind\b)[\w:@.-]+(?:="[^"]*"|=\{[^{}]*\}|)){0,30}\s*>)/i
            message: Older browsers let the opened page redirect this one. Add rel="noopener"
        example_violation: |
          <a href="/docs" target="_blank">Docs</a>
        example_compliant: |
          <a href="/docs" target="_blank" rel="noopener">Docs</a>
      auto_fix:
        strategy: replace_with
        replace: $& rel="noopener"

    - id: WEB-STRICT-TYPEOF
      title: typeof is compared with === or !==
      scope: *javascript
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\btypeof(?<=^(?![ \t]*\*)(?:[^'"`/\n]|\/(?![/*])|'[^'\n]*'|"[^"\n]*"|`[^`\n]*`){0,200})(?: [\w$.[\]]{1,100}| ?\([\w$.[\]]{1,100}\)) ?[=!]=(?= ?['"][a-z]+['"])/m
            message: Both sides are strings, so the loose comparison gains nothing. Use === or !==
        example_violation: |
          const isText = typeof value == 'string';
        example_compliant: |
          const isText = typeof value === 'string';
      auto_fix:
        strategy: replace_with
        find: /[=!]=/
        replace: $&=
        code_only: true
