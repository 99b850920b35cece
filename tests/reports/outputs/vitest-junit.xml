<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="12" failures="8" errors="0" time="0.050065245">
    <testsuite name="tests/contracts.test.mjs" timestamp="2026-12-25T14:42:40.338Z" hostname="runner" tests="12" failures="8" errors="0" skipped="0" time="0.050065245">
        <testcase classname="tests/contracts.test.mjs" name="rules &gt; LOG-1 Pages keep clear of log calls" time="0.02073693">
            <failure message="expected [ { …(3) }, { …(3) } ] to deeply equal []" type="AssertionError">
AssertionError: expected [ { …(3) }, { …(3) } ] to deeply equal []

- Expected
+ Received

- []
+ [
+   {
+     &quot;file&quot;: &quot;src/visits/[id]/view.tsx&quot;,
+     &quot;line&quot;: 3,
+     &quot;text&quot;: &quot;legacy(input)&quot;,
+   },
+   {
+     &quot;file&quot;: &quot;src/billing/late fees.ts&quot;,
+     &quot;line&quot;: 4,
+     &quot;text&quot;: &quot;legacy(input)&quot;,
+   },
+ ]

 ❯ Object.equal tests/contracts.test.mjs:3:63
 ❯ tests/helpers.js:8:102
            </failure>
        </testcase>
        <testcase classname="tests/contracts.test.mjs" name="rules &gt; LOG-10 Nothing caches log results" time="0.000682552">
        </testcase>
        <testcase classname="tests/contracts.test.mjs" name="rules &gt; LOG-1-WEB Billing never opens log itself" time="0.001764645">
            <failure message="expected [ { …(3) } ] to deeply equal []" type="AssertionError">
AssertionError: expected [ { …(3) } ] to deeply equal []

- Expected
+ Received

- []
+ [
+   {
+     &quot;file&quot;: &quot;src/billing/écart.ts&quot;,
+     &quot;line&quot;: 3,
+     &quot;text&quot;: &quot;legacy(input)&quot;,
+   },
+ ]

 ❯ Object.equal tests/contracts.test.mjs:3:63
 ❯ tests/helpers.js:8:102
            </failure>
        </testcase>
        <testcase classname="tests/contracts.test.mjs" name="pages keep clear of net calls" time="0.013248369">
            <system-out>
Scanning 5 files for NET-1

            </system-out>
            <failure message="Rule NET-1 was violated by /home/runner/work/clinic/clinic/src/visits/[id]/view.tsx, /home/runner/work/clinic/clinic/src/billing/late fees.ts" type="Error">
Error: Rule NET-1 was violated by /home/runner/work/clinic/clinic/src/visits/[id]/view.tsx, /home/runner/work/clinic/clinic/src/billing/late fees.ts
 ❯ boom tests/helpers.js:6:55
 ❯ tests/helpers.js:16:121
            </failure>
        </testcase>
        <testcase classname="tests/contracts.test.mjs" name="nothing caches net results" time="0.000542704">
            <system-out>
Scanning 5 files for NET-10

            </system-out>
        </testcase>
        <testcase classname="tests/contracts.test.mjs" name="billing never opens net itself" time="0.000571107">
            <system-out>
Scanning 5 files for NET-1-WEB

            </system-out>
            <failure message="Rule NET-1-WEB was violated by /home/runner/work/clinic/clinic/src/billing/écart.ts" type="Error">
Error: Rule NET-1-WEB was violated by /home/runner/work/clinic/clinic/src/billing/écart.ts
 ❯ boom tests/helpers.js:6:55
 ❯ tests/helpers.js:16:121
            </failure>
        </testcase>
        <testcase classname="tests/contracts.test.mjs" name="must satisfy dom-1" time="0.000637976">
            <failure message="2 problem(s):
1) src/visits/[id]/view.tsx:3:7
2) src/billing/late fees.ts:4:7" type="Error">
Error: 2 problem(s):
1) src/visits/[id]/view.tsx:3:7
2) src/billing/late fees.ts:4:7
 ❯ boom tests/helpers.js:6:55
 ❯ tests/helpers.js:19:91
            </failure>
        </testcase>
        <testcase classname="tests/contracts.test.mjs" name="must satisfy dom-10" time="0.000119507">
        </testcase>
        <testcase classname="tests/contracts.test.mjs" name="must satisfy dom-1-web" time="0.000390239">
            <failure message="1 problem(s):
1) src/billing/écart.ts:3:7" type="Error">
Error: 1 problem(s):
1) src/billing/écart.ts:3:7
 ❯ boom tests/helpers.js:6:55
 ❯ tests/helpers.js:19:91
            </failure>
        </testcase>
        <testcase classname="tests/contracts.test.mjs" name="SQL-1 is kept" time="0.004911201">
            <failure message="CONTRACT VIOLATION: SQL-1
Files:
 * src/visits/[id]/view.tsx
 * src/billing/late fees.ts" type="Error">
Error: CONTRACT VIOLATION: SQL-1
Files:
 * src/visits/[id]/view.tsx
 * src/billing/late fees.ts
 ❯ boom tests/helpers.js:6:55
 ❯ tests/helpers.js:26:191
            </failure>
        </testcase>
        <testcase classname="tests/contracts.test.mjs" name="SQL-10 is kept" time="0.001952294">
            <system-err>
CONTRACT VIOLATION: SQL-10 - tolerated for now
  File: src/visits/[id]/view.tsx

            </system-err>
        </testcase>
        <testcase classname="tests/contracts.test.mjs" name="SQL-1-WEB is kept" time="0.000527542">
            <failure message="CONTRACT VIOLATION: SQL-1-WEB
Files:
 * src/billing/écart.ts" type="Error">
Error: CONTRACT VIOLATION: SQL-1-WEB
Files:
 * src/billing/écart.ts
 ❯ boom tests/helpers.js:6:55
 ❯ tests/helpers.js:26:191
            </failure>
        </testcase>
    </testsuite>
</testsuites>
