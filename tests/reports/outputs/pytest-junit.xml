<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="11" skipped="1" tests="24" time="0.298" timestamp="2026-12-25T14:31:09.272377+00:00" hostname="runner"><testcase classname="tests.test_contracts" name="test_rule[LOG-1]" time="0.003"><failure message="AssertionError: assert ['src/visits/...late fees.ts'] == []&#10;  &#10;  Left contains 2 more items, first extra item: 'src/visits/[id]/view.tsx'&#10;  Use -v to get more diff">rule_id = 'LOG-1'

    @pytest.mark.parametrize("rule_id", [rule["id"] for rule in FAMILIES[0]])
    def test_rule(rule_id):
&gt;       assert scan(rule_id) == []
E       AssertionError: assert ['src/visits/...late fees.ts'] == []
E         
E         Left contains 2 more items, first extra item: 'src/visits/[id]/view.tsx'
E         Use -v to get more diff

tests/test_contracts.py:18: AssertionError</failure></testcase><testcase classname="tests.test_contracts" name="test_rule[LOG-10]" time="0.007" /><testcase classname="tests.test_contracts" name="test_rule[LOG-1-WEB]" time="0.003"><failure message="AssertionError: assert ['src/billing/écart.ts'] == []&#10;  &#10;  Left contains one more item: 'src/billing/écart.ts'&#10;  Use -v to get more diff">rule_id = 'LOG-1-WEB'

    @pytest.mark.parametrize("rule_id", [rule["id"] for rule in FAMILIES[0]])
    def test_rule(rule_id):
&gt;       assert scan(rule_id) == []
E       AssertionError: assert ['src/billing/écart.ts'] == []
E         
E         Left contains one more item: 'src/billing/écart.ts'
E         Use -v to get more diff

tests/test_contracts.py:18: AssertionError</failure></testcase><testcase classname="tests.test_contracts" name="test_file[NET-1-src/index.ts]" time="0.001" /><testcase classname="tests.test_contracts" name="test_file[NET-1-src/visits/[id]/view.tsx]" time="0.001"><failure message="assert not True">rule_id = 'NET-1', path = 'src/visits/[id]/view.tsx'

    @pytest.mark.parametrize("path", ["src/index.ts", *scan("NET-1"), *scan("NET-1-WEB")])
    @pytest.mark.parametrize("rule_id", [rule["id"] for rule in FAMILIES[1]])
    def test_file(rule_id, path):
        broken = path in scan(rule_id)
&gt;       assert not broken
E       assert not True

tests/test_contracts.py:25: AssertionError</failure></testcase><testcase classname="tests.test_contracts" name="test_file[NET-1-src/billing/late fees.ts]" time="0.001"><failure message="assert not True">rule_id = 'NET-1', path = 'src/billing/late fees.ts'

    @pytest.mark.parametrize("path", ["src/index.ts", *scan("NET-1"), *scan("NET-1-WEB")])
    @pytest.mark.parametrize("rule_id", [rule["id"] for rule in FAMILIES[1]])
    def test_file(rule_id, path):
        broken = path in scan(rule_id)
&gt;       assert not broken
E       assert not True

tests/test_contracts.py:25: AssertionError</failure></testcase><testcase classname="tests.test_contracts" name="test_file[NET-1-src/billing/\xe9cart.ts]" time="0.001" /><testcase classname="tests.test_contracts" name="test_file[NET-10-src/index.ts]" time="0.000" /><testcase classname="tests.test_contracts" name="test_file[NET-10-src/visits/[id]/view.tsx]" time="0.000" /><testcase classname="tests.test_contracts" name="test_file[NET-10-src/billing/late fees.ts]" time="0.000" /><testcase classname="tests.test_contracts" name="test_file[NET-10-src/billing/\xe9cart.ts]" time="0.000" /><testcase classname="tests.test_contracts" name="test_file[NET-1-WEB-src/index.ts]" time="0.002" /><testcase classname="tests.test_contracts" name="test_file[NET-1-WEB-src/visits/[id]/view.tsx]" time="0.000" /><testcase classname="tests.test_contracts" name="test_file[NET-1-WEB-src/billing/late fees.ts]" time="0.001" /><testcase classname="tests.test_contracts" name="test_file[NET-1-WEB-src/billing/\xe9cart.ts]" time="0.001"><failure message="assert not True">rule_id = 'NET-1-WEB', path = 'src/billing/écart.ts'

    @pytest.mark.parametrize("path", ["src/index.ts", *scan("NET-1"), *scan("NET-1-WEB")])
    @pytest.mark.parametrize("rule_id", [rule["id"] for rule in FAMILIES[1]])
    def test_file(rule_id, path):
        broken = path in scan(rule_id)
&gt;       assert not broken
E       assert not True

tests/test_contracts.py:25: AssertionError</failure></testcase><testcase classname="tests.test_contracts.TestDom" name="test_dom_1_pages" time="0.001"><failure message="AssertionError: assert 2 == 0&#10; +  where 2 = len(['src/visits/[id]/view.tsx', 'src/billing/late fees.ts'])&#10; +    where ['src/visits/[id]/view.tsx', 'src/billing/late fees.ts'] = scan('DOM-1')">self = &lt;test_contracts.TestDom object at 0x7f84dddb2150&gt;

    def test_dom_1_pages(self):
        # DOM-10 is checked below
&gt;       assert len(scan("DOM-1")) == 0
E       AssertionError: assert 2 == 0
E        +  where 2 = len(['src/visits/[id]/view.tsx', 'src/billing/late fees.ts'])
E        +    where ['src/visits/[id]/view.tsx', 'src/billing/late fees.ts'] = scan('DOM-1')

tests/test_contracts.py:31: AssertionError</failure></testcase><testcase classname="tests.test_contracts.TestDom" name="test_dom_10_cache" time="0.000" /><testcase classname="tests.test_contracts.TestDom" name="test_dom_1_web" time="0.000"><failure message="Failed: /home/runner/work/clinic/clinic/src/billing/écart.ts:3: direct call">/home/runner/work/clinic/clinic/src/billing/écart.ts:3: direct call</failure></testcase><testcase classname="tests.test_contracts" name="test_everything" time="0.000"><failure message="AssertionError: src/visits/[id]/view.tsx breaks SQL-1&#10;  src/billing/late fees.ts breaks SQL-1&#10;  src/billing/écart.ts breaks SQL-1-WEB&#10;assert not [('SQL-1', 'src/visits/[id]/view.tsx'), ('SQL-1', 'src/billing/late fees.ts'), ('SQL-1-WEB', 'src/billing/écart.ts')]">def test_everything():
        found = [(rule["id"], path) for rule in FAMILIES[3] for path in rule["files"]]
&gt;       assert not found, "\n".join(f"{path} breaks {rule_id}" for rule_id, path in found)
E       AssertionError: src/visits/[id]/view.tsx breaks SQL-1
E         src/billing/late fees.ts breaks SQL-1
E         src/billing/écart.ts breaks SQL-1-WEB
E       assert not [('SQL-1', 'src/visits/[id]/view.tsx'), ('SQL-1', 'src/billing/late fees.ts'), ('SQL-1-WEB', 'src/billing/écart.ts')]

tests/test_contracts.py:42: AssertionError</failure></testcase><testcase classname="tests.test_contracts" name="test_printed[0]" time="0.001"><failure message="SystemError: see the output">number = 0

    @pytest.mark.parametrize("number", range(3))
    def test_printed(number):
        rule = FAMILIES[4][number]
        for path in rule["files"]:
            print(f"{rule['id']}: {rule['message']}\n    {path}:3")
        if rule["files"]:
&gt;           raise SystemError("see the output")
E           SystemError: see the output

tests/test_contracts.py:51: SystemError</failure></testcase><testcase classname="tests.test_contracts" name="test_printed[1]" time="0.008" /><testcase classname="tests.test_contracts" name="test_printed[2]" time="0.008"><failure message="SystemError: see the output">number = 2

    @pytest.mark.parametrize("number", range(3))
    def test_printed(number):
        rule = FAMILIES[4][number]
        for path in rule["files"]:
            print(f"{rule['id']}: {rule['message']}\n    {path}:3")
        if rule["files"]:
&gt;           raise SystemError("see the output")
E           SystemError: see the output

tests/test_contracts.py:51: SystemError</failure></testcase><testcase classname="tests.test_contracts" name="test_known" time="0.000"><skipped type="pytest.xfail" message="KEY-10 is known to be broken" /></testcase><testcase classname="tests.test_contracts" name="test_late_fee" time="0.002"><failure message="assert 2 == 3&#10; +  where 2 = round(2.5)">def test_late_fee():
&gt;       assert round(2.5) == 3
E       assert 2 == 3
E        +  where 2 = round(2.5)

tests/test_contracts.py:60: AssertionError</failure></testcase></testsuite></testsuites>