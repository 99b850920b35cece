# healbot's tests pack, for JavaScript, TypeScript and Python 3.
# This copy is yours: change the scopes, and delete the rules that you do not want.
contract_meta:
  id: healbot_tests
  version: 2

# Parts that the rules share. `&name` defines one, and `*name` uses it.
definitions:
  - &javascript
    - "**/*.{test,spec,cy}.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
    - "**/{test,tests,spec,__tests__,e2e}/**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
    - "!**/{node_modules,bower_components,vendor,vendors,third_party,dist,build,out,coverage,fixtures,__fixtures__}/**"
    - "!**/{*.min,*-min,*.bundle,jquery*,bootstrap*,underscore*,backbone*}.js"
  - &python
    - "**/{test_*,*_test,*_tests,tests,conftest}.py"
    - "**/{test,tests,testing}/**/*.py"
    - "!**/{venv,site-packages,node_modules,vendor,_vendor,vendored,third_party,dist,build}/**"
    - "!**/*_pb2{,_grpc}.py"

  # The modules that `test`, `describe` and `expect` may come from. Add yours, if it passes them on.
  - &runners
    - ["@jest/globals", vitest, mocha, "node:test", "bun:test", "@playwright/*", playwright/test, "@storybook/*"]
    - [qunit, expect, "*/fixtures", "*/fixtures/*", "*test-utils"]
  - &blocks
    - [describe, context, suite, it, test, specify]
    - [describe.*, it.*, test.*, test.describe.*, test.extend(), test.extend().describe]
  - &focus-rules
    eslint:
      - jest/no-focused-tests
      - playwright/no-focused-test
      - mocha/no-exclusive-tests
      - no-only-tests/no-only-tests
      - ava/no-only-test
      - qunit/no-only
    biome: suspicious/noFocusedTests
  # It is called, at once or through a member such as `.each`.
  - &is-called
    inside:
      stopBy: {not: {kind: member_expression}}
      kind: call_expression
      field: function

  # Code that a test runs for the sake of its warning or error.
  - &expected-to-warn
    inside:
      stopBy: end
      any:
        - kind: with_statement
          has:
            kind: with_clause
            has: &expectation
              stopBy: end
              kind: call
              has: {field: function, regex: '\b(warns|deprecated_call|catch_warnings|assert_?[wW]arns\w*)$'}
        - {kind: with_statement, has: {kind: with_clause, regex: '[rR]aises\w*\(\w*(Warning|AttributeError)'}}
        - {kind: lambda, inside: *expectation}
        - {kind: function_definition, has: {field: parameters, regex: '\brecwarn\b'}}
        - {kind: decorated_definition, has: {kind: decorator, regex: 'filterwarnings\('}}
  - &is-defined
    any:
      - inside: {kind: function_definition, field: name}
      - inside: {kind: assignment, field: left}
      - inside: {kind: attribute, field: attribute, inside: {kind: assignment, field: left}}

rules:
  non_negotiable:
    - id: TESTS-ONLY
      title: No test is left marked with .only
      scope: *javascript
      skip_generated: true
      twins: *focus-rules
      behavior:
        forbidden_patterns:
          - message: With .only, the other tests are skipped and the run still passes. Remove it
            match:
              any:
                - pattern: $BLOCK.only
                - pattern: $BLOCK['only']
                - pattern: $BLOCK[`only`]
              all: [*is-called]
            names:
              $BLOCK:
                - name: *blocks
                - {from: *runners, name: *blocks}
                - from: &whole-runners [ava, tape, "node:test"] # the module itself declares a test
          - message: With .only, the other tests are skipped and the run still passes. Remove it
            match: # from a module that is not known, so it must have a title and a body
              pattern: $UNKNOWN.only
              precedes:
                kind: arguments
                all:
                  - has: {nthChild: 1, any: [kind: string, kind: template_string]}
                  - has: {any: [kind: arrow_function, kind: function_expression]}
            names:
              $UNKNOWN:
                - {from: "*", name: [test, test.describe, it, describe]}
                - not: [from: *runners, from: *whole-runners]
        example_violation: |
          it.only('adds tax', () => {
            expect(total(100)).toBe(120);
          });
        example_compliant: |
          it('adds tax', () => {
            expect(total(100)).toBe(120);
          });
      auto_fix:
        - rewrite: $BLOCK
        - rewrite: $UNKNOWN
          review: true # it may be the code under test

    - id: TESTS-FOCUS
      title: No test is left focused with fit or fdescribe
      scope: *javascript
      skip_generated: true
      twins: *focus-rules
      behavior:
        forbidden_patterns:
          - message: With a focused test, the others are skipped and the run still passes. Use it or describe
            match:
              any: [pattern: fit, pattern: fdescribe]
              all: [*is-called]
            names:
              fit: [global, from: "@jest/globals"]
              fdescribe: [global, from: "@jest/globals"]
            unless:
              - inside: # `it` or `describe` means something else here
                  stopBy: end
                  has:
                    any:
                      - {kind: identifier, regex: ^(it|describe)$, precedes: {regex: ^(=>|of|in)$}}
                      - {kind: formal_parameters, regex: \b(it|describe)\b}
                      - regex: ^(const|let|var|function) (it|describe)\b
              - precedes: # some other function, which takes neither a title nor a body
                  kind: arguments
                  has: {nthChild: 1}
                  not: {has: {any: [kind: string, kind: template_string, kind: arrow_function, kind: function_expression]}}
        example_violation: |
          fit('adds tax', () => {
            expect(total(100)).toBe(120);
          });
        example_compliant: |
          it('adds tax', () => {
            expect(total(100)).toBe(120);
          });
      auto_fix:
        - match:
            pattern: fit
            not: &fit-is-imported
              inside: {stopBy: end, kind: program, has: {regex: '^(import|const|let|var) \{[^}]*\bfit\b'}}
          rewrite: it
        - match:
            pattern: fdescribe
            not: &fdescribe-is-imported
              inside: {stopBy: end, kind: program, has: {regex: '^(import|const|let|var) \{[^}]*\bfdescribe\b'}}
          rewrite: describe
        - match: {pattern: fit, all: [*fit-is-imported]}
          rewrite: it
          import_line: import { it } from '@jest/globals'
          drop_import: import { fit } from '@jest/globals'
        - match: {pattern: fdescribe, all: [*fdescribe-is-imported]}
          rewrite: describe
          import_line: import { describe } from '@jest/globals'
          drop_import: import { fdescribe } from '@jest/globals'

    - id: TESTS-DEBUG-CALL
      title: No test pauses or prints the page
      scope: *javascript
      skip_generated: true
      twins:
        eslint:
          - testing-library/no-debugging-utils
          - playwright/no-page-pause
          - cypress/no-pause
          - cypress/no-debug
      behavior:
        forbidden_patterns:
          - message: This call is for debugging at your desk. Remove it
            match:
              pattern: $DEBUG
              inside: &whole-statement
                kind: call_expression
                field: function
                inside: {stopBy: {not: {kind: await_expression}}, kind: expression_statement}
            names:
              $DEBUG:
                - from: ["@testing-library/*", "*test-utils"]
                  name: [screen.debug, screen.logTestingPlaygroundURL]
                - from: "@testing-library/*"
                  name: [logRoles, logDOM, render().debug]
                - name: [cy.pause, cy.debug]
          - message: This call is for debugging at your desk. Remove it
            match:
              any: [pattern: $PAGE.pause, pattern: "$PAGE['pause']"]
              inside: *whole-statement
            constraints:
              PAGE: {regex: '^page$'}
            values: # Playwright's page, as a fixture or newly opened
              PAGE:
                any:
                  - inside: {kind: object_pattern, inside: {stopBy: end, kind: formal_parameters}}
                  - pattern: $_.newPage($$$)
        example_violation: |
          import { screen } from '@testing-library/react';

          it('shows the total', () => {
            screen.debug();
            expect(screen.getByText('120')).toBeVisible();
          });
        example_compliant: |
          import { screen } from '@testing-library/react';

          it('shows the total', () => {
            expect(screen.getByText('120')).toBeVisible();
          });
      auto_fix:
        - strategy: remove_pattern
          find: /\b(screen|cy|page)[.[]|\b(logRoles|logDOM)\b/
          drop_import: &debug-imports import { screen, logRoles, logDOM } from '*'
        - strategy: remove_pattern
          drop_import: *debug-imports
          review: true # the variable that `render` gave may be left unused

    - id: TESTS-CALLED-ALIAS
      title: Matchers go by their full names
      scope: *javascript
      skip_generated: true
      twins: {eslint: jest/no-alias-methods}
      behavior:
        forbidden_patterns:
          - message: Jest 30 removed the toBeCalled aliases. Use the toHaveBeenCalled matchers
            match:
              kind: property_identifier
              any:
                - regex: ^(toBeCalled|toBeCalledTimes|toBeCalledWith|lastCalledWith|nthCalledWith)$
                - regex: ^(toReturn|toReturnTimes|toReturnWith|lastReturnedWith|nthReturnedWith)$
              inside: &matcher
                has: {field: object, pattern: $EXPECTATION}
                inside: {kind: call_expression, field: function}
            names: &of-expect
              $EXPECTATION:
                - name: &expectations [expect(), expect().not, expect().re*, expect().re*.not, expect.soft(), expect.soft().not]
                - {from: *runners, name: *expectations}
          - message: Jest 30 removed toThrowError. Use toThrow
            match: {kind: property_identifier, regex: ^toThrowError$, inside: *matcher}
            names: *of-expect
            unless_file_has: [jasmine.$_, spyOn($$$)] # Jasmine's two matchers differ
        example_violation: |
          expect(save).toBeCalledWith(order);
        example_compliant: |
          expect(save).toHaveBeenCalledWith(order);
      auto_fix:
        - {match: {regex: ^toBeCalled$}, rewrite: toHaveBeenCalled}
        - {match: {regex: ^toBeCalledTimes$}, rewrite: toHaveBeenCalledTimes}
        - {match: {regex: ^toBeCalledWith$}, rewrite: toHaveBeenCalledWith}
        - {match: {regex: ^lastCalledWith$}, rewrite: toHaveBeenLastCalledWith}
        - {match: {regex: ^nthCalledWith$}, rewrite: toHaveBeenNthCalledWith}
        - {match: {regex: ^toReturn$}, rewrite: toHaveReturned}
        - {match: {regex: ^toReturnTimes$}, rewrite: toHaveReturnedTimes}
        - {match: {regex: ^toReturnWith$}, rewrite: toHaveReturnedWith}
        - {match: {regex: ^lastReturnedWith$}, rewrite: toHaveLastReturnedWith}
        - {match: {regex: ^nthReturnedWith$}, rewrite: toHaveNthReturnedWith}
        - {match: {regex: ^toThrowError$}, rewrite: toThrow, review: true} # the runner may be Jasmine

    - id: TESTS-STRICT-EQUAL
      title: assert compares without converting types
      scope: *javascript
      skip_generated: true
      twins: {eslint: [no-restricted-properties, n/no-deprecated-api]}
      behavior:
        forbidden_patterns:
          - message: assert.equal takes 1 and '1' for the same. Use assert.strictEqual
            match:
              pattern: $EQUAL
              any: [pattern: $ASSERT.equal, pattern: $ASSERT.notEqual]
              inside:
                kind: call_expression
                field: function
                not: {has: {kind: arguments, has: {regex: ^(null|undefined)$}}} # one stands for both
            names:
              $EQUAL: {from: assert, name: [equal, notEqual]}
        example_violation: |
          const assert = require('node:assert');

          assert.equal(total(100), 120);
        example_compliant: |
          const assert = require('node:assert');

          assert.strictEqual(total(100), 120);
      auto_fix: # for review: a test that relied on a conversion will fail
        - {match: $ASSERT.equal, rewrite: $ASSERT.strictEqual, review: true}
        - {match: $ASSERT.notEqual, rewrite: $ASSERT.notStrictEqual, review: true}

    - id: TESTS-UNITTEST-ALIAS
      title: unittest's assertions go by their current names
      scope: *python
      skip_generated: true
      twins: {ruff: UP005, pylint: [deprecated-method, W4902]}
      behavior:
        forbidden_patterns:
          - message: Python 3.12 removed this alias. Use assertEqual, assertRegex or assertRaisesRegex
            match:
              pattern: self.$ALIAS
              inside: {kind: call, field: function}
            constraints:
              ALIAS: &aliases
                any:
                  - regex: ^(assertEquals|assertNotEquals|assertAlmostEquals|assertNotAlmostEquals|assert_)$
                  - regex: ^(assertRegexpMatches|assertNotRegexpMatches|assertRaisesRegexp)$
                  - regex: ^(failUnless|failUnlessEqual|failUnlessAlmostEqual|failUnlessRaises)$
                  - regex: ^(failIf|failIfEqual|failIfAlmostEqual)$
            unless: *expected-to-warn
            unless_file_has: # a method of its own, under the old name or the new
              - all: [*aliases, *is-defined]
              - regex: ^assert(True|False|Raises|RaisesRegex|(Not)?(Equal|AlmostEqual|Regex))$
                all: [*is-defined]
          - message: Python 3.13 removed this function. Use the method of a TestLoader
            match: $UNITTEST.$LOAD($TESTS)
            constraints:
              LOAD: {regex: ^(makeSuite|findTestCases)$}
              TESTS: {not: {any: [kind: keyword_argument, kind: list_splat, kind: dictionary_splat]}}
            names: {$UNITTEST: [{from: unittest}, name: unittest]}
            unless: *expected-to-warn
        example_violation: |
          def test_total(self):
              self.assertEquals(total(100), 120)
        example_compliant: |
          def test_total(self):
              self.assertEqual(total(100), 120)
      auto_fix:
        - {match: self.assertEquals, rewrite: self.assertEqual}
        - {match: self.assertNotEquals, rewrite: self.assertNotEqual}
        - {match: self.assertAlmostEquals, rewrite: self.assertAlmostEqual}
        - {match: self.assertNotAlmostEquals, rewrite: self.assertNotAlmostEqual}
        - {match: self.assert_, rewrite: self.assertTrue}
        - {match: self.assertRegexpMatches, rewrite: self.assertRegex}
        - {match: self.assertNotRegexpMatches, rewrite: self.assertNotRegex}
        - {match: self.assertRaisesRegexp, rewrite: self.assertRaisesRegex}
        - {match: self.failUnless, rewrite: self.assertTrue}
        - {match: self.failUnlessEqual, rewrite: self.assertEqual}
        - {match: self.failUnlessAlmostEqual, rewrite: self.assertAlmostEqual}
        - {match: self.failUnlessRaises, rewrite: self.assertRaises}
        - {match: self.failIf, rewrite: self.assertFalse}
        - {match: self.failIfEqual, rewrite: self.assertNotEqual}
        - {match: self.failIfAlmostEqual, rewrite: self.assertNotAlmostEqual}
        - {match: $UNITTEST.makeSuite($TESTS), rewrite: $UNITTEST.TestLoader().loadTestsFromTestCase($TESTS)}
        - {match: $UNITTEST.findTestCases($TESTS), rewrite: $UNITTEST.TestLoader().loadTestsFromModule($TESTS)}

    - id: TESTS-YIELD-FIXTURE
      title: Fixtures are declared with pytest.fixture
      scope: *python
      skip_generated: true
      twins: {ruff: PT020}
      behavior:
        forbidden_patterns:
          - message: yield_fixture is deprecated, and pytest.fixture does the same
            match:
              pattern: $DECORATOR
              any: [pattern: $PYTEST.yield_fixture, pattern: yield_fixture]
              inside: {any: [kind: decorator, {kind: call, inside: {kind: decorator}}]}
            names:
              $DECORATOR: [{from: pytest, name: yield_fixture}, name: pytest.yield_fixture]
            unless: *expected-to-warn
        example_violation: |
          import pytest


          @pytest.yield_fixture
          def client():
              yield Client()
        example_compliant: |
          import pytest


          @pytest.fixture
          def client():
              yield Client()
      auto_fix:
        - rewrite: $PYTEST.fixture
        - match: yield_fixture
          rewrite: fixture
          import_line: from pytest import fixture
          drop_import: from pytest import yield_fixture

    - id: TESTS-MOCK-ASSERT
      title: An assertion about a mock can fail
      scope: *python
      skip_generated: true
      twins: {ruff: PGH005}
      behavior:
        forbidden_patterns:
          - message: A mock makes up any method that it lacks, so this checks nothing. Use the assert_ method
            match:
              any:
                - pattern: assert $MOCK.$CHECK($$$ARGS)
                - pattern: assert $MOCK.$STATE
                - {pattern: $MOCK.$CHECK($$$ARGS), inside: {kind: expression_statement}}
                - {pattern: $MOCK.$UNCALLED, inside: {kind: expression_statement}}
              regex: (called|awaited|has_calls|any_call|has_awaits|any_await)
            constraints:
              CHECK: &checks
                regex: ^((called|awaited)_(once|once_with|with)|not_(called|awaited)|has_(calls|awaits)|any_(call|await))$
              STATE: {regex: ^(called_once|awaited_once|not_called|not_awaited)$}
              UNCALLED: {regex: '^assert_(not_)?(called|awaited)(_once)?$'}
            unless:
              - *expected-to-warn
              - {kind: assert_statement, has: {regex: "^,$"}} # its message would be lost
            unless_file_has: {all: [*checks, *is-defined]}
        example_violation: |
          def test_saves(save):
              assert save.called_once_with(order)
        example_compliant: |
          def test_saves(save):
              save.assert_called_once_with(order)
      auto_fix: # for review: the assertion runs for the first time, and may fail
        - {rewrite: $MOCK.assert_$CHECK($$$ARGS), review: true}
        - {rewrite: $MOCK.assert_$STATE(), review: true}
        - {rewrite: $MOCK.$UNCALLED(), review: true}
