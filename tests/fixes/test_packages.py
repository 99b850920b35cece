import pytest

from healbot.fixes.checks.dependencies import undeclared_packages
from healbot.repo.tree import Tree

MANIFESTS = {
    "package.json": '{"name": "shop", "peerDependencies": {"react": "1"}}',
    "tsconfig.json": '{ // Aliases.\n "compilerOptions": {"paths": {"@ui/*": ["src/ui/*"]}}}',
    "go.mod": "module shop.test/a\n\nrequire (\n\tlib.test/b v1.0.0\n)\n",
    "Cargo.toml": '[package]\nname = "shop"\n[dev-dependencies]\nserde-json = "1"\n',
}
DECLARED = ["react/jsx", "shop", "./a", "@/a", "~/a", "#a", "@ui/a", "node:test", "fs/promises"]
CASES = [
    *(("a.ts", f"import a from '{module}'\n", []) for module in DECLARED),
    ("a.ts", "import a from '@other/b/c'\n", ["@other/b"]),
    ("a.js", "const a = require('lodash/fp')\n", ["lodash"]),
    ("a.go", 'package a\nimport ("net/http"; "shop.test/a/b"; "lib.test/b/c")\n', []),
    ("a.go", 'package a\nimport "lib.test/bc"\n', ["lib.test/bc"]),
    ("a.rs", "use serde_json::Value;\nuse std::fs;\nuse crate::a;\nconst A: u8 = u8::MAX + fs::B;\n", []),
    ("a.rs", "use rand::Rng;\n", ["rand"]),
    ("a.py", "import requests\n", []),
]


@pytest.mark.parametrize(("name", "code", "missing"), CASES)
def test_a_new_import_is_held_to_the_manifests_above_it(tmp_path, name, code, missing):
    tree = Tree(tmp_path, ())
    assert undeclared_packages(tree, f"src/{name}", "", code) == []

    for path, text in MANIFESTS.items():
        (tmp_path / path).write_text(text)
    assert undeclared_packages(tree, f"src/{name}", "", code) == missing
    assert undeclared_packages(tree, f"src/{name}", code, code) == []
