# healbot's tests pack, for JavaScript, TypeScript and Python 3.
# This copy is yours: change the scopes, and delete the rules that you do not want.
# The lookbehind (?<=^...{0,200}) in a pattern skips text in a string or comment that starts on the same line.
contract_meta:
  id: healbot_tests
  version: 1

rules:
  non_negotiable:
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

    - id: TESTS-CALLED-ALIAS
      title: Calls are checked with toHaveBeenCalled
      scope: *javascript
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\.toBeCalled(Times|With)?\((?<=^(?![ \t]*\*)(?:[^'"`/\n]|\/(?![/*])|'[^'\n]*'|"[^"\n]*"|`[^`\n]*`){0,200})/m
            message: Jest 30 removed the toBeCalled aliases. Use the toHaveBeenCalled matchers
        example_violation: |
          expect(save).toBeCalledWith(order);
        example_compliant: |
          expect(save).toHaveBeenCalledWith(order);
      auto_fix:
        strategy: replace_with
        replace: .toHaveBeenCalled$1(
        code_only: true

    - id: TESTS-STRICT-EQUAL
      title: assert compares without converting types
      scope: *javascript
      behavior:
        forbidden_patterns:
          - pattern: >-
              /(?<![\w$.])assert\.equal\((?<=^(?![ \t]*\*)(?:[^'"`/\n]|\/(?![/*])|'[^'\n]*'|"[^"\n]*"|`[^`\n]*`){0,200})(?!.{0,200}\bnull\))(?<=(?:require\(|from )['"](?:node:)?assert['"][^]{0,50000})(?<!\bstrict\b[^'"][^]{0,50000})/m
            message: assert.equal takes 1 and '1' for the same. Use assert.strictEqual
        example_violation: |
          const assert = require('node:assert');

          assert.equal(total(100), 120);
        example_compliant: |
          const assert = require('node:assert');

          assert.strictEqual(total(100), 120);
      auto_fix:
        strategy: replace_with
        replace: assert.strictEqual(
        code_only: true
        review: true # a test that relied on a conversion will fail

    - id: TESTS-UNITTEST-ALIAS
      title: unittest's assertions go by their current names
      scope: &python
        - "**/{test_*,*_test,*_tests,tests,conftest}.py"
        - "**/{test,tests,testing}/**/*.py"
        - "!**/{venv,site-packages,node_modules,vendor,_vendor,vendored,third_party,dist,build}/**"
        - "!**/*_pb2{,_grpc}.py"
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\bself\.(?:(assert(?:Not)?(?:Almost)?Equal)s|(assertRaisesRegex)p|(assertRegex)pMatches)\((?<=^[ \t]{0,80}(?:with )?self\.\w+\()(?<!def assert(?:\w*Equals?|\w*Regex\w*)\([^]*)/m
            message: Python 3.12 removed this alias. Use assertEqual, assertRegex or assertRaisesRegex
        example_violation: |
          def test_total(self):
              self.assertEquals(total(100), 120)
        example_compliant: |
          def test_total(self):
              self.assertEqual(total(100), 120)
      auto_fix:
        strategy: replace_with
        replace: self.$1$2$3(
        code_only: true

    - id: TESTS-YIELD-FIXTURE
      title: Fixtures are declared with pytest.fixture
      scope: *python
      behavior:
        forbidden_patterns:
          - pattern: >-
              /\bpytest\.yield_fixture\b(?<=^[ \t]{0,80}@pytest\.yield_fixture)/m
            message: yield_fixture is deprecated, and pytest.fixture does the same
        example_violation: |
          @pytest.yield_fixture
          def client():
              yield Client()
        example_compliant: |
          @pytest.fixture
          def client():
              yield Client()
      auto_fix:
        strategy: replace_with
        replace: pytest.fixture
        code_only: true

    - id: TESTS-MOCK-ASSERT
      title: An assertion about a mock can fail
      scope: *python
      behavior:
        forbidden_patterns:
          - pattern: >-
              /^([ \t]*)(?:assert )?([\w.]+)\.(called_once|called_once_with|called_with|not_called)\((?=(?:[^()]|\([^()]{0,200}\)){0,500}\)[ \t]*(?:#|$))/m
            message: A mock makes up any method that it lacks, so this checks nothing. Use the assert_ method
        example_violation: |
          def test_saves(save):
              assert save.called_once_with(order)
        example_compliant: |
          def test_saves(save):
              save.assert_called_once_with(order)
      auto_fix:
        strategy: replace_with
        replace: $1$2.assert_$3(
        code_only: true
        review: true # the assertion runs for the first time, and may fail
