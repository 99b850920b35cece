<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="7" failures="5" errors="0" time="0.775">
  <testsuite name="undefined" errors="0" failures="5" skipped="1" timestamp="2026-12-25T14:42:36" time="0.721" tests="7">
    <testcase classname=" contract table" name=" contract table" time="0.001">
      <failure>Error: 
| Rule | Status | Where |
|---|---|---|
| LOG-1 | FAIL | src/visits/[id]/view.tsx, src/billing/late fees.ts |
| LOG-10 | PASS |  |
| LOG-1-WEB | FAIL | src/billing/écart.ts |
    at Object.&lt;anonymous&gt; (/home/runner/work/clinic/clinic/tests/helpers.js:21:58)
    at Promise.then.completed (/home/runner/work/clinic/clinic/node_modules/jest-circus/build/utils.js:298:28)</failure>
    </testcase>
    <testcase classname="Contracts NET-1, NET-10, NET-1-WEB Pages keep clear of net calls" name="Contracts NET-1, NET-10, NET-1-WEB Pages keep clear of net calls" time="0.006">
      <failure>Error: expect(received).toEqual(expected) // deep equality

- Expected  - 1
+ Received  + 4

- Array []
+ Array [
+   &quot;src/visits/[id]/view.tsx&quot;,
+   &quot;src/billing/late fees.ts&quot;,
+ ]
    at Object.toEqual [as equal] (/home/runner/work/clinic/clinic/tests/contracts.test.js:4:81)
    at Object.equal (/home/runner/work/clinic/clinic/tests/helpers.js:24:127)</failure>
    </testcase>
    <testcase classname="Contracts NET-1, NET-10, NET-1-WEB Nothing caches net results" name="Contracts NET-1, NET-10, NET-1-WEB Nothing caches net results" time="0">
    </testcase>
    <testcase classname="Contracts NET-1, NET-10, NET-1-WEB Billing never opens net itself" name="Contracts NET-1, NET-10, NET-1-WEB Billing never opens net itself" time="0.001">
      <failure>Error: expect(received).toEqual(expected) // deep equality

- Expected  - 1
+ Received  + 3

- Array []
+ Array [
+   &quot;src/billing/écart.ts&quot;,
+ ]
    at Object.toEqual [as equal] (/home/runner/work/clinic/clinic/tests/contracts.test.js:4:81)
    at Object.equal (/home/runner/work/clinic/clinic/tests/helpers.js:24:127)</failure>
    </testcase>
    <testcase classname=" DOM-1: Pages keep clear of dom calls" name=" DOM-1: Pages keep clear of dom calls" time="0">
      <failure>Error: CONTRACT VIOLATION [DOM-1]: Use the dom wrapper here
    at src/visits/[id]/view.tsx:3
    at src/billing/late fees.ts:3
    at boom (/home/runner/work/clinic/clinic/tests/helpers.js:6:55)
    at Object.boom (/home/runner/work/clinic/clinic/tests/helpers.js:25:103)</failure>
    </testcase>
    <testcase classname=" DOM-10: Nothing caches dom results" name=" DOM-10: Nothing caches dom results" time="0">
      <skipped/>
    </testcase>
    <testcase classname=" DOM-1-WEB: Billing never opens dom itself" name=" DOM-1-WEB: Billing never opens dom itself" time="0.001">
      <failure>Error: CONTRACT VIOLATION [DOM-1-WEB]: Billing opens dom directly
    at src/billing/écart.ts:3
    at boom (/home/runner/work/clinic/clinic/tests/helpers.js:6:55)
    at Object.boom (/home/runner/work/clinic/clinic/tests/helpers.js:25:103)</failure>
    </testcase>
  </testsuite>
</testsuites>