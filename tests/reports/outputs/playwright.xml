<testsuites id="" name="" tests="2" failures="1" skipped="0" errors="0" time="2.5682920000000005">
<testsuite name="pw/booking.spec.js" timestamp="2026-12-25T14:40:32.414Z" hostname="" tests="2" failures="1" skipped="0" time="0.025" errors="0">
<testcase name="a patient books a visit (covers LOG-10)" classname="pw/booking.spec.js" time="0.021">
<system-out>
<![CDATA[
[[ATTACHMENT|../b/test-results/pw-booking-a-patient-books-a-visit-covers-LOG-10-/error-context.md]]
]]>
</system-out>
<failure message="expect(received).toBe(expected) // Object.is equality" type="expect.toBe">
<![CDATA[  pw/booking.spec.js:2:1 › a patient books a visit (covers LOG-10) ─────────────────────────────────

    Error: expect(received).toBe(expected) // Object.is equality

    Expected: 2
    Received: 1

    Call Log:
    - Timeout 50ms exceeded while waiting on the predicate

      1 | const { test, expect } = require('@playwright/test');
    > 2 | test('a patient books a visit (covers LOG-10)', async () => { await expect.poll(() => 1, { timeout: 50 }).toBe(2); });
        |                                                                                                           ^
      3 | test('a patient pays', async () => {});
      4 |
        at /home/runner/work/clinic/clinic/pw/booking.spec.js:2:107

    Error Context: test-results/pw-booking-a-patient-books-a-visit-covers-LOG-10-/error-context.md
]]>
</failure>
</testcase>
<testcase name="a patient pays" classname="pw/booking.spec.js" time="0.004">
</testcase>
</testsuite>
</testsuites>