from pathlib import Path

import pytest

from healbot.fixes.engine import propose
from healbot.fixes.target import Target
from healbot.fixes.template import from_hint
from healbot.model import Rule, Violation
from healbot.repo.tree import Tree

F_STRING = ("a.py", "'$A{}$B'.format($C)", "f'$A{$C}$B'")
TEMPLATE = ("a.js", "'$A' + $B", "`$A${$B}`")
INLINE = ("a.rs", 'println!("$A{}$B", $C)', 'println!("$A{$C}$B")')
CASES = [
    (*F_STRING, r"x = 'at {}\n'.format(a.b(1))", r"x = f'at {a.b(1)}\n'"),
    (*F_STRING, "g(1, '{}'.format(a))", "g(1, f'{a}')"),
    (*F_STRING, "x = '{0}{}'.format(a)", None),
    (*F_STRING, "x = r'{}'.format(a)", "x = fr'{a}'"),
    (*F_STRING, "x = '{}'.format(a['b'])", "x = f\"{a['b']}\""),
    (*F_STRING, "x = text.format(a)", None),
    (*TEMPLATE, "x = 'a ' + b * 2", "x = `a ${b * 2}`"),
    (*TEMPLATE, "x = 'a ${' + b", None),
    (*INLINE, 'fn f() { println!("at {}", a); }', 'fn f() { println!("at {a}"); }'),
    (*INLINE, 'fn f() { println!("at {}", a.b); }', None),
    ("a.js", "require('$A')", "require('node:$A')", "x = require('fs')", "x = require('node:fs')"),
    ("a.js", "dir + '/$A'", "join(dir, '$A')", "x = dir + '/a'", "x = join(dir, 'a')"),
    ("a.js", "dir + '/$A'", "join(dir, '$A')", "x = dir + '/a/b'", None),
    ("a.js", "f('$A', '$A.js')", "g('$A')", "f('a', 'b.js')", None),
]


@pytest.mark.parametrize(("path", "match", "rewrite", "code", "fixed"), CASES)
def test_a_variable_stands_for_a_part_of_a_string(path, match, rewrite, code, fixed):
    violation = Violation("R", "forbidden", "No", path, 1, 1, code, 0, len(code))
    target = Target(path, code + "\n", Rule("R"), [violation], Tree(Path(), ()), tuple)
    fix = propose(from_hint({"strategy": "replace_with", "match": match, "rewrite": rewrite}), target)
    assert fix.applied_to(path, code) == (fixed or code)
