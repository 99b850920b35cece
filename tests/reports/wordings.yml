# What a script might print about the clinic (tests/support/reports.py). These are written, not captured.
# In each, LOG-1 and LOG-1-WEB fail and LOG-10 does not. Those under `located` name the files.
located:
  banners around grep: |
    == LOG-1 ==
    src/visits/[id]/view.tsx:3:  legacy(x)
    src/billing/late fees.ts:4:  legacy(x)
    FAIL
    == LOG-10 ==
    OK
    == LOG-1-WEB ==
    src/billing/écart.ts:3:legacy()
    FAIL
  grep, then the verdict: |
    src/visits/[id]/view.tsx:3:  legacy(x)
    src/billing/late fees.ts:4:  legacy(x)
    FAIL: LOG-1
    PASS: LOG-10
    src/billing/écart.ts:3:legacy()
    FAIL: LOG-1-WEB
  grep, then a cross: |
    src/visits/[id]/view.tsx:3:  legacy(x)
    src/billing/late fees.ts:4:  legacy(x)
    ❌ LOG-1 violated
    src/billing/écart.ts:3:legacy()
    ❌ LOG-1-WEB violated
    ✅ LOG-10
  progress lines: |
    Checking LOG-1: Pages keep clear of log calls...
    src/visits/[id]/view.tsx:3:x
    src/billing/late fees.ts:3:x
      ❌ FAILED
    Checking LOG-10: Nothing caches log results...
      ✅ PASSED
    Checking LOG-1-WEB...
    src/billing/écart.ts:1:x
      ❌ FAILED
  rules under their file: |
    /home/ci/clinic/src/visits/[id]/view.tsx
      3:1  error  Use the log wrapper here  LOG-1
      4:1  warning  A log result is cached  LOG-10

    /home/ci/clinic/src/billing/late fees.ts
      3:1  error  Use the log wrapper here  LOG-1

    /home/ci/clinic/src/billing/écart.ts
      3:1  error  Billing opens log directly  LOG-1-WEB

    ✖ 4 problems (3 errors, 1 warning)
  compiler style: |
    src/visits/[id]/view.tsx:3:1: error: Use the log wrapper here [LOG-1]
    src/visits/[id]/view.tsx:3:1: warning: A log result is cached [LOG-10]
    src/billing/late fees.ts:3:1: error: Use the log wrapper here [LOG-1]
    src/billing/écart.ts:3:1: error: x [LOG-1-WEB]
  arrows to places: |
    error[LOG-1]: Use the log wrapper here
      --> src/visits/[id]/view.tsx:3:1
       |
     3 | legacy()
    warning[LOG-10]: A log result is cached
      --> src/visits/[id]/view.tsx:3:1
    error[LOG-1]: Use the log wrapper here
      --> src/billing/late fees.ts:3:1
    error[LOG-1-WEB]: Billing opens log directly
      --> src/billing/écart.ts:3:1
  workflow commands: |
    ::error file=src/visits/[id]/view.tsx,line=3,title=LOG-1::Use the log wrapper here
    ::error file=src/billing/late fees.ts,line=3::LOG-1 broken
    ::warning file=src/visits/[id]/view.tsx::LOG-10 A log result is cached
    ::notice::LOG-10 failed before
    ::error file=src/billing/écart.ts::Billing opens log directly
  a log group for each rule: |
    ##[group]Run ./check.sh
    if grep x src/visits/[id]/view.tsx; then echo 'CONTRACT VIOLATION: LOG-10'; fi
    shell: /usr/bin/bash -e {0}
    ##[endgroup]
    ##[group]LOG-1
    src/visits/[id]/view.tsx:3
    src/billing/late fees.ts:3
    ##[error]2 violations
    ##[endgroup]
    ##[group]LOG-10
    clean
    ##[endgroup]
    ##[group]LOG-1-WEB
    src/billing/écart.ts:3
    ##[error]1 violation
    ##[endgroup]
    ##[error]Process completed with exit code 1.
  a logger: |
    2026-01-02 10:00:00,123 INFO checking LOG-1
    2026-01-02 10:00:00,123 ERROR LOG-1 src/visits/[id]/view.tsx:3
    2026-01-02 10:00:00,123 ERROR LOG-1 src/billing/late fees.ts:3
    2026-01-02 10:00:00,123 INFO LOG-10 scanned src/visits/[id]/view.tsx
    ERROR:root:LOG-1-WEB src/billing/écart.ts
  comma-separated: |
    rule,file,line,status
    LOG-1,src/visits/[id]/view.tsx,3,fail
    LOG-1,src/billing/late fees.ts,3,fail
    LOG-10,src/visits/[id]/view.tsx,,pass
    LOG-1-WEB,src/billing/écart.ts,3,fail
  a box table: |
    ┌──┬──┐
    │ LOG-1 │ ✗ │ src/visits/[id]/view.tsx │
    │ LOG-1 │ ✗ │ src/billing/late fees.ts │
    │ LOG-10 │ ✓ │ src/visits/[id]/view.tsx │
    │ LOG-1-WEB │ ✗ │ src/billing/écart.ts │
    └──┘
  Markdown: |
    # Contracts

    ## ❌ LOG-1 — Pages keep clear of log calls

    - `src/visits/[id]/view.tsx:3`
    - `src/billing/late fees.ts:3`

    ## ✅ LOG-10 — Nothing caches log results

    - `src/visits/[id]/view.tsx` checked

    ## ❌ LOG-1-WEB

    - [src/billing/écart.ts](src/billing/écart.ts#L3)
  rules and files announced: |
    Loaded 3 rules: LOG-1, LOG-10, LOG-1-WEB
    Scanning src/visits/[id]/view.tsx
    Scanning src/visits/list.ts
    [FAIL] LOG-1 src/visits/[id]/view.tsx
    [FAIL] LOG-1 src/billing/late fees.ts
    [FAIL] LOG-1-WEB src/billing/écart.ts
    [PASS] LOG-10
  file above rule: |
    src/visits/[id]/view.tsx
      LOG-1 line 3
    src/billing/late fees.ts
      LOG-1 line 4
    src/billing/écart.ts
      LOG-1-WEB line 1
    3 violations
  file above rule, labelled: |
    Violation #1
      File: src/visits/[id]/view.tsx
      Rule: LOG-1
    Violation #2
      File: src/billing/late fees.ts
      Rule: LOG-1
    Violation #3
      File: src/billing/écart.ts
      Rule: LOG-1-WEB
  YAML: |
    results:
    - rule: LOG-1
      status: failed
      files:
      - src/visits/[id]/view.tsx
      - src/billing/late fees.ts
    - rule: LOG-10
      status: passed
      files: []
    - rule: LOG-1-WEB
      status: failed
      files:
      - src/billing/écart.ts
  key=value: |
    level=error rule=LOG-1 file="src/visits/[id]/view.tsx"
    level=error rule=LOG-1 file="src/billing/late fees.ts"
    level=info rule=LOG-10 result=pass violations=0
    level=error rule=LOG-1-WEB file=src/billing/écart.ts
  JSON lines: |
    {"rule": "LOG-1", "path": "src/visits/[id]/view.tsx"}
    {"rule": "LOG-1", "path": "src/billing/late fees.ts"}
    {"rule": "LOG-10", "ok": true}
    {"rule": "LOG-1-WEB", "path": "src/billing/\u00e9cart.ts"}
  JSON keyed by rule: |
    {
      "LOG-1": [
        "src/visits/[id]/view.tsx",
        "src/billing/late fees.ts"
      ],
      "LOG-10": [],
      "LOG-1-WEB": [
        "src/billing/\u00e9cart.ts"
      ]
    }
  JSON with verdicts: |
    {"ok": false, "rules": {"LOG-1": {"passed": false, "files": ["src/visits/[id]/view.tsx", "src/billing/late fees.ts"]}, "LOG-10": {"passed": true}, "LOG-1-WEB": {"passed": false, "files": ["src/billing/\u00e9cart.ts"]}}}
  JSON that lists what was checked: |
    {"success": false, "checked": ["LOG-1", "LOG-10", "LOG-1-WEB"], "failures": [{"id": "LOG-1", "files": ["src/visits/[id]/view.tsx", "src/billing/late fees.ts"]}, {"id": "LOG-1-WEB", "files": ["src/billing/\u00e9cart.ts"]}]}
  JSON with severities: |
    [{"filePath": "/ci/src/visits/[id]/view.tsx", "messages": [{"ruleId": "LOG-1", "severity": 2, "message": "no"}, {"ruleId": "LOG-10", "severity": 1, "message": "no"}], "errorCount": 1}, {"filePath": "/ci/src/billing/late fees.ts", "messages": [{"ruleId": "LOG-1", "severity": 2, "message": "no"}], "errorCount": 1}, {"filePath": "/ci/src/billing/\u00e9cart.ts", "messages": [{"ruleId": "LOG-1-WEB", "severity": 2, "message": "no"}], "errorCount": 1}, {"filePath": "/ci/src/visits/list.ts", "messages": [], "errorCount": 1}]
  SARIF: |
    {"runs": [{"tool": {"driver": {"rules": [{"id": "LOG-10"}]}}, "results": [{"ruleId": "LOG-1", "level": "error", "message": {"text": "x"}, "locations": [{"physicalLocation": {"artifactLocation": {"uri": "src/billing/late%20fees.ts"}}}]}, {"ruleId": "LOG-1", "level": "error", "message": {"text": "x"}, "locations": [{"physicalLocation": {"artifactLocation": {"uri": "src/visits/[id]/view.tsx"}}}]}, {"ruleId": "LOG-1-WEB", "level": "error", "message": {"text": "x"}, "locations": [{"physicalLocation": {"artifactLocation": {"uri": "src/billing/écart.ts"}}}]}]}]}
  XML that is not JUnit: |
    <?xml version="1.0"?>
    <checkstyle>
    <file name="src/visits/[id]/view.tsx">
    <error line="3" source="LOG-1"/>
    </file>
    <file name="src/billing/late fees.ts">
    <error line="3" source="LOG-1"/>
    </file>
    <file name="src/billing/écart.ts">
    <error line="3" source="LOG-1-WEB"/>
    </file>
    </checkstyle>
  TAP comments: |
    1..3
    not ok 1 LOG-1 holds
    # (in test file tests/c.bats, line 3)
    #   `check LOG-1' failed
    # src/visits/[id]/view.tsx:3
    # src/billing/late fees.ts:3
    ok 2 LOG-10 holds
    not ok 3 LOG-1-WEB
    # src/billing/écart.ts
  Java assertions: |
    [INFO] Running ContractTest
    [ERROR] Tests run: 3, Failures: 2, Errors: 0, Skipped: 0 <<< FAILURE! -- in ContractTest
    [ERROR] ContractTest.log1 -- Time elapsed: 0.01 s <<< FAILURE!
    org.opentest4j.AssertionFailedError: LOG-1 ==> expected: <[]> but was: <[src/visits/[id]/view.tsx, src/billing/late fees.ts]>
        at ContractTest.log1(ContractTest.java:9)

    [ERROR] ContractTest.web -- Time elapsed: 0.01 s <<< FAILURE!
    org.opentest4j.AssertionFailedError: LOG-1-WEB src/billing/écart.ts
  a shell's trace: |
    + check LOG-10 src/visits/[id]/view.tsx
    + echo 'LOG-10 failed'
    + check LOG-1
    LOG-1 failed: src/visits/[id]/view.tsx, src/billing/late fees.ts
    LOG-1-WEB failed: src/billing/écart.ts
  git's chatter: |
    HEAD is now at 1234 Fix LOG-10 violation in src/visits/[id]/view.tsx
     * [new branch] fix/LOG-10-failure -> origin/fix/LOG-10-failure
    FAIL LOG-1 src/visits/[id]/view.tsx src/billing/late fees.ts
    FAIL LOG-1-WEB src/billing/écart.ts
  a closing summary: |
    ✗ LOG-1 (Pages keep clear of log calls)
        src/visits/[id]/view.tsx:3
        src/billing/late fees.ts:3
    ✗ LOG-1-WEB
        src/billing/écart.ts

    Checked LOG-1, LOG-10, LOG-1-WEB in src/visits/list.ts, src/index.ts
  details under the bare title: "running 3 tests from ./tests/contracts.test.js\nLOG-1 holds ... FAILED (2ms)\nLOG-10 holds ... ok (1ms)\nLOG-1-WEB holds ... FAILED (1ms)\n\n ERRORS \n\nLOG-1 holds => ./tests/contracts.test.js:3:6\nerror: Error: src/visits/[id]/view.tsx, src/billing/late fees.ts\n    at file:///ci/tests/contracts.test.js:4:9\n\nLOG-1-WEB holds => ./tests/contracts.test.js:3:6\nerror: Error: src/billing/écart.ts\n"
  errors ahead of results: |
    tests/contracts.test.js:
    3 | it('LOG-10', x)
            ^
    error: found in src/visits/[id]/view.tsx, src/billing/late fees.ts
          at <anonymous> (/ci/tests/contracts.test.js:4:9)
    (fail) LOG-1 holds [0.2ms]
    (pass) LOG-10 holds
    error: found in src/billing/écart.ts
          at <anonymous> (/ci/tests/contracts.test.js:4:9)
    (fail) LOG-1-WEB holds [0.2ms]
  allowed files: |
    FAIL LOG-1
      src/visits/[id]/view.tsx:3
      src/billing/late fees.ts:3
      src/visits/list.ts:9 (allowed by the allowlist)
    FAIL LOG-1-WEB
      src/billing/écart.ts
      skipped: packages/portal/src/visits/list.ts
  another language: |
    Règle LOG-1 non respectée : src/visits/[id]/view.tsx, src/billing/late fees.ts
    Règle LOG-1-WEB non respectée : src/billing/écart.ts
  titles for ids: |
    FAILED: Pages keep clear of log calls
      src/visits/[id]/view.tsx
      src/billing/late fees.ts
    passed: Nothing caches log results
    FAILED: Billing never opens log itself
      src/billing/écart.ts
  errors and warnings: |
    Errors:
      LOG-1 src/visits/[id]/view.tsx
      LOG-1 src/billing/late fees.ts
      LOG-1-WEB src/billing/écart.ts
    Warnings:
      LOG-10 src/visits/[id]/view.tsx
  the letter x: |
    [x] LOG-1 src/visits/[id]/view.tsx
    [x] LOG-1 src/billing/late fees.ts
    x LOG-1-WEB src/billing/écart.ts
unlocated:
  bare verdicts: |
    Checking LOG-1...
    FAILED
    Checking LOG-10...
    PASSED
    Checking LOG-1-WEB...
    FAILED
  dotted leaders: |
    LOG-1 .......... FAIL
    LOG-10 ......... ok
    LOG-1-WEB ...... FAIL
  verdict after the id: |
    LOG-1: failed
    LOG-10: passed
    LOG-1-WEB: failed
  counts of violations: |
    LOG-1: 2 violations
    LOG-10: 0 violations
    LOG-1-WEB: 1 violation
  counts of matches: |
    LOG-1: 2 matches
    LOG-10: none
    LOG-1-WEB: 1 match
  lists of ids: |
    Passed (1):
      LOG-10
    Failed (2):
      LOG-1
      LOG-1-WEB
  bulleted lists of ids: |
    Failed rules:
    - LOG-1
    - LOG-1-WEB
    Passed rules:
    - LOG-10
  ids on one line: |
    Checked LOG-1, LOG-10, LOG-1-WEB
    Failed: LOG-1, LOG-1-WEB
  JSON lists of ids: |
    {"passed": ["LOG-10"], "failed": ["LOG-1", "LOG-1-WEB"]}
  circles: |
    🔴 LOG-1
    🟢 LOG-10
    🔴 LOG-1-WEB
  other signs: |
    🚫 LOG-1 Pages keep clear of log calls
    ⛔ LOG-1-WEB
    👍 LOG-10
