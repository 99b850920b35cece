import pytest

from healbot.fixes.checks.vacuous import is_hollow
from healbot.model import Regex, RulePattern

CASES = [
    ("a.ts", "auth", "import { auth } from 'a'\n", True),
    ("a.ts", "auth", "import { auth } from './auth'\n", True),
    ("a.ts", "auth", "import { auth } from 'a'\nget(auth)\n", False),
    ("a.ts", "auth", "// auth\n", True),
    ("a.ts", "auth", "auth;\n", True),
    ("a.ts", "auth", "'needs auth'\n", True),
    ("a.ts", "import.*auth", "import { auth } from 'a'\n", False),
    ("a.ts", "Copyright", "// Copyright A\n", False),
    ("a.ts", "use client", "'use client'\n", False),
    ("a.js", "auth", "const auth = require('a')\n", True),
    ("a.py", "auth", 'import auth\n"""Uses auth."""\n', True),
    ("a.py", "auth", "import auth\n@auth.required\ndef f(): pass\n", False),
    ("a.rs", "Auth", "use a::Auth;\n", True),
    ("A.java", "Secured", "import a.Secured;\nclass A {}\n", True),
    ("A.java", "Secured", "import a.Secured;\n@Secured class A {}\n", False),
    ("a.txt", "auth", "# auth\n", False),
]


@pytest.mark.parametrize(("path", "regex", "text", "hollow"), CASES)
def test_a_pattern_is_met_only_by_code_that_does_something(path, regex, text, hollow):
    assert is_hollow(path, text, RulePattern(Regex(regex), "Missing")) == hollow
