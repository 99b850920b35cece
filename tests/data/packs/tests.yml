TESTS-ONLY:
  leaves:
    - "query.only('name');\nconst run = focus ? it.only : it;\n"
    - "const { suite } = require('../src/runner');\nsuite.only('a', f);\n"
    - "rows.forEach((it) => it.only('name', f));\n"
    - "/* eslint-disable vitest/no-focused-tests */\n\nit.only('a', f);\n"
    - "// biome-ignore lint/suspicious/noFocusedTests: shows focusing\nit.only('a', f);\n"
  fixes:
    - ["test.concurrent.only('a', f);\nit.only.each`a`('b', f);\nit['only']('c', f);\n", "test.concurrent('a', f);\nit.each`a`('b', f);\nit('c', f);\n"]
    - ["cases.forEach((c) => it.only(c.name, f));\n", "cases.forEach((c) => it(c.name, f));\n"]
    - ["import { describe as group } from 'vitest';\ngroup.only('a', f);\n", "import { describe as group } from 'vitest';\ngroup('a', f);\n"]
    - ["import { it } from 'vitest';\nit.only('a', () => {});\n", "import { it } from 'vitest';\nit('a', () => {});\n"]
    - ["// eslint-disable-next-line\nit('a', () => {\n  test.only('b', f);\n});\n", "// eslint-disable-next-line\nit('a', () => {\n  test('b', f);\n});\n"]
    - ["import check from 'ava';\ncheck.serial.only('a', f);\n", "import check from 'ava';\ncheck.serial('a', f);\n"]
    - - "import { test as base } from '@playwright/test';\nconst test = base.extend({});\ntest.describe.only('a', f);\n"
      - "import { test as base } from '@playwright/test';\nconst test = base.extend({});\ntest.describe('a', f);\n"
    - ["// eslint-disable-next-line no-undef\nit.only('a', f);\n", "// eslint-disable-next-line no-undef\nit('a', f);\n"]
  suggests:
    - ["import { test } from './base';\ntest.only('a', () => {});\n", "import { test } from './base';\ntest('a', () => {});\n"]
TESTS-FOCUS:
  leaves:
    - "fit(points, 3);\nmodel.fit('a', () => {});\n"
    - "import { fit } from './curves';\nfit('a', () => {});\n"
    - "import { describe as fdescribe } from '@jest/globals';\nfdescribe('a', () => {});\n"
    - "function fit(title, body) {}\nfit('a', () => {});\n"
    - "rows.forEach((it) => fit('a', () => use(it)));\nrows.forEach(it => fit('a', f));\nfor (const it of rows) fit('a', f);\n"
    - "const it = rows.values();\nfit('a', f);\n"
  escalates:
    - "const { fit } = require('@jest/globals');\nfit('a', () => {});\n"
  fixes:
    - ["fdescribe(name, function () {\n  fit.each([1])('a', f);\n});\n", "describe(name, function () {\n  it.each([1])('a', f);\n});\n"]
    - ["import { expect, fit } from '@jest/globals';\nfit('a', expect);\n", "import { expect, it } from '@jest/globals';\nit('a', expect);\n"]
TESTS-DEBUG-CALL:
  leaves:
    - "const page = new PlayerPage();\npage.pause();\n"
    - "test('a', ({ page }) => {\n  player.page.pause();\n});\n"
    - "cy.pause()\n  .get('a');\n"
    - "screen.debug();\n"
    - "import { screen } from '../src/terminal';\nscreen.debug();\n"
    - "import { screen } from '@testing-library/dom';\nconst show = (screen) => {\n  screen.debug();\n};\n"
    - "import { screen } from '@testing-library/dom';\nexpect(() => screen.debug()).not.toThrow();\n"
    - "import { render } from './pdf';\nconst { debug } = render(a);\ndebug();\n"
  fixes:
    - ["test('a', async ({ page }) => {\n  await page.pause();\n  await go(page);\n});\n", "test('a', async ({ page }) => {\n  await go(page);\n});\n"]
    - - "import { render, screen } from '@testing-library/react';\nrender(app);\nscreen.debug(undefined, 9000);\n"
      - "import { render } from '@testing-library/react';\nrender(app);\n"
    - ["import { go, screen } from '../test-utils';\nscreen.debug();\ngo();\n", "import { go } from '../test-utils';\ngo();\n"]
    - ["import * as dom from '@testing-library/dom';\ndom.screen.debug();\ngo(dom);\n", "import * as dom from '@testing-library/dom';\ngo(dom);\n"]
    - ["cy.visit('/');\ncy.pause();\n", "cy.visit('/');\n"]
  suggests:
    - - "import { screen } from '@testing-library/dom';\nscreen.debug(await screen.findByRole('row'));\ngo(screen);\n"
      - "import { screen } from '@testing-library/dom';\ngo(screen);\n"
    - - "import { render } from '@testing-library/react';\nconst { debug: show } = render(app);\nshow();\n"
      - "import { render } from '@testing-library/react';\nconst { debug: show } = render(app);\n"
TESTS-CALLED-ALIAS:
  leaves:
    - "expect(f).toBeCalledOnce();\nstub.toReturn(1);\nexpect(f).to.have.been.lastCalledWith(1);\n"
    - "import { expect } from './matchers';\nexpect(f).toBeCalled();\n"
    - "jasmine.clock();\nexpect(f).toThrowError(TypeError);\n"
  fixes:
    - ["expect(f).not.toBeCalled();\nexpect(f) // why\n  .nthCalledWith(2, stub.toReturn(1));\n", "expect(f).not.toHaveBeenCalled();\nexpect(f) // why\n  .toHaveBeenNthCalledWith(2, stub.toReturn(1));\n"]
    - ["import { expect } from 'vitest';\nexpect(f).resolves.toReturnWith(1);\n", "import { expect } from 'vitest';\nexpect(f).resolves.toHaveReturnedWith(1);\n"]
  suggests:
    - ["await expect(p).rejects.toThrowError('no');\n", "await expect(p).rejects.toThrow('no');\n"]
TESTS-STRICT-EQUAL:
  leaves:
    - "const { assert } = require('chai');\nassert.equal(a, 1);\n"
    - "const assert = require('assert').strict;\nassert.equal(a, 1);\n"
    - "import assert from 'node:assert/strict';\nassert.equal(a, 1);\n"
    - "import assert from 'assert';\nassert.equal(error, null);\nQUnit.test('a', (assert) => assert.equal(a, 1));\n"
  suggests:
    - ["import * as a from 'assert';\na.notEqual(b, 1);\n", "import * as a from 'assert';\na.notStrictEqual(b, 1);\n"]
TESTS-UNITTEST-ALIAS:
  leaves:
    - "class A:\n    def assertEqual(self, a, b):\n        self.assertEquals(a, b)\n"
    - "class A:\n    failIf = check\n    def test(self):\n        self.failIf(a)\n"
    - "with self.assertWarns(DeprecationWarning):\n    self.assertEquals(1, 1)\n"
  fixes:
    - - "import unittest\nsuite = unittest.makeSuite(Cart)\nunittest.makeSuite(Cart, 'check')\n"
      - "import unittest\nsuite = unittest.TestLoader().loadTestsFromTestCase(Cart)\nunittest.makeSuite(Cart, 'check')\n"
    - ["self.assert_(a)\nself.failIfEqual(a, b)\nwith self.assertRaisesRegexp(E, 'a'):\n    go()\n", "self.assertTrue(a)\nself.assertNotEqual(a, b)\nwith self.assertRaisesRegex(E, 'a'):\n    go()\n"]
TESTS-YIELD-FIXTURE:
  leaves:
    - "import pytest\nfixture = getattr(pytest, 'yield_fixture', None) or pytest.yield_fixture\n"
    - "import pytest\nwith pytest.warns(Warning):\n    @pytest.yield_fixture\n    def a():\n        yield\n"
  fixes:
    - - "from pytest import yield_fixture\n\n@yield_fixture(scope='module')\ndef a():\n    yield\n"
      - "from pytest import fixture\n\n@fixture(scope='module')\ndef a():\n    yield\n"
TESTS-MOCK-ASSERT:
  leaves:
    - "assert save.called_with(1), 'not saved'\nassert save.called\nassert not save.called_with(1)\nsave.assert_called_once()\n"
    - "class Spy:\n    def called_with(self, a):\n        return a in self.seen\nassert spy.called_with(1)\n"
  suggests:
    - ["assert a.b.not_called\nsave.assert_called_once\nsave.has_calls([call(1)])\n", "a.b.assert_not_called()\nsave.assert_called_once()\nsave.assert_has_calls([call(1)])\n"]
