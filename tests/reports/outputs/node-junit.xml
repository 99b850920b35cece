<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="LOG-1 is kept" time="0.001128" classname="test" failure="CONTRACT VIOLATION: LOG-1Files: * src/visits/[id]/view.tsx * src/billing/late fees.ts">
		<failure type="testCodeFailure" message="CONTRACT VIOLATION: LOG-1Files: * src/visits/[id]/view.tsx * src/billing/late fees.ts">
[Error [ERR_TEST_FAILURE]: CONTRACT VIOLATION: LOG-1
Files:
 * src/visits/[id]/view.tsx
 * src/billing/late fees.ts] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: CONTRACT VIOLATION: LOG-1
  Files:
   * src/visits/[id]/view.tsx
   * src/billing/late fees.ts
      at boom (/home/runner/work/clinic/clinic/tests/helpers.js:6:55)
      at TestContext.&lt;anonymous> (/home/runner/work/clinic/clinic/tests/helpers.js:26:191)
}
		</failure>
	</testcase>
	<testcase name="LOG-10 is kept" time="0.000916" classname="test"/>
	<testcase name="LOG-1-WEB is kept" time="0.000112" classname="test" failure="CONTRACT VIOLATION: LOG-1-WEBFiles: * src/billing/écart.ts">
		<failure type="testCodeFailure" message="CONTRACT VIOLATION: LOG-1-WEBFiles: * src/billing/écart.ts">
[Error [ERR_TEST_FAILURE]: CONTRACT VIOLATION: LOG-1-WEB
Files:
 * src/billing/écart.ts] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: CONTRACT VIOLATION: LOG-1-WEB
  Files:
   * src/billing/écart.ts
      at boom (/home/runner/work/clinic/clinic/tests/helpers.js:6:55)
      at TestContext.&lt;anonymous> (/home/runner/work/clinic/clinic/tests/helpers.js:26:191)
}
		</failure>
	</testcase>
	<testcase name="NET-1 source" time="0.000166" classname="test" failure="src/visits/[id]/view.tsx:3    3 | legacy(input) // like NET-10, see src/visits/list.ts  warning: Use the net wrapper heresrc/billing/late fees.ts:4    4 | legacy(input) // like NET-10, see src/visits/list.ts  warning: Use the net wrapper here">
		<failure type="testCodeFailure" message="src/visits/[id]/view.tsx:3    3 | legacy(input) // like NET-10, see src/visits/list.ts  warning: Use the net wrapper heresrc/billing/late fees.ts:4    4 | legacy(input) // like NET-10, see src/visits/list.ts  warning: Use the net wrapper here">
[Error [ERR_TEST_FAILURE]: src/visits/[id]/view.tsx:3
    3 | legacy(input) // like NET-10, see src/visits/list.ts
  warning: Use the net wrapper here
src/billing/late fees.ts:4
    4 | legacy(input) // like NET-10, see src/visits/list.ts
  warning: Use the net wrapper here] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: src/visits/[id]/view.tsx:3
      3 | legacy(input) // like NET-10, see src/visits/list.ts
    warning: Use the net wrapper here
  src/billing/late fees.ts:4
      4 | legacy(input) // like NET-10, see src/visits/list.ts
    warning: Use the net wrapper here
      at boom (/home/runner/work/clinic/clinic/tests/helpers.js:6:55)
      at TestContext.&lt;anonymous> (/home/runner/work/clinic/clinic/tests/helpers.js:27:70)
}
		</failure>
	</testcase>
	<testcase name="NET-10 source" time="0.000102" classname="test"/>
	<testcase name="NET-1-WEB source" time="0.000062" classname="test" failure="src/billing/écart.ts:3    3 | legacy(input) // like NET-10, see src/visits/list.ts  warning: Billing opens net directly">
		<failure type="testCodeFailure" message="src/billing/écart.ts:3    3 | legacy(input) // like NET-10, see src/visits/list.ts  warning: Billing opens net directly">
[Error [ERR_TEST_FAILURE]: src/billing/écart.ts:3
    3 | legacy(input) // like NET-10, see src/visits/list.ts
  warning: Billing opens net directly] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: src/billing/écart.ts:3
      3 | legacy(input) // like NET-10, see src/visits/list.ts
    warning: Billing opens net directly
      at boom (/home/runner/work/clinic/clinic/tests/helpers.js:6:55)
      at TestContext.&lt;anonymous> (/home/runner/work/clinic/clinic/tests/helpers.js:27:70)
}
		</failure>
	</testcase>
	<!-- tests 6 -->
	<!-- suites 0 -->
	<!-- pass 2 -->
	<!-- fail 4 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 0 -->
	<!-- duration_ms 97.024917 -->
</testsuites>
