import itertools

import pytest

from healbot.contracts.scope import Selector, in_scope

FOLDERS = ["", "src/", "src/a/", "src/a/__tests__/", "srcs/", "lib/src/", ".github/", ".github/w/", "src/.cache/"]
NAMES = ["a.ts", "b.tsx", "a.test.ts", "a.js", ".eslintrc.js", ".env", "é x.ts", "Makefile", "A.TS", "ab.d.ts"]
PATHS = [folder + name for folder in FOLDERS for name in NAMES]
STARTS = ["", "./", "src/", "**/", "src/**/", "*/", "{src,lib}/**/", ".github/**/", "**/__tests__/", "src/*/", "**/.*/"]
ENDS = ["**", "*", "*.ts", "*.{ts,tsx}", "*.test.*", "?.js", "[ab].ts*", "[^a].tsx", "*.@(js|ts)", ".env*", "Makefile"]
MORE = ["**.ts", "**/*.*", "src/**/!(*.test).ts", "**/{a,b}.{js,{ts,tsx}}", "**/*{,.d}.ts", "src/**/**/*.ts"]


def test_globs_select_what_picomatch_selects(node):
    globs = [*map("".join, itertools.product(STARTS, ENDS)), *MORE]
    function = "({ globs, paths }) => globs.map((glob) => paths.filter((path) => require('picomatch')(glob)(path)))"
    selector = Selector(PATHS)
    for glob, paths in zip(globs, node(function, {"globs": globs, "paths": PATHS}), strict=True):
        # picomatch lets `*/**` match a file in the root, as it lets `src/**` match a file named src.
        expected = {path for path in paths if "/" in path or not glob.startswith(("*/**", "**/.*/**"))}
        if glob == "src/*/**":
            expected = {path for path in expected if path.count("/") > 1}
        assert selector.select((glob,)) == expected, glob
        assert {path for path in PATHS if in_scope([glob], path)} == expected, glob


@pytest.mark.parametrize(
    ("globs", "path", "inside"),
    [
        (["src/**", "!**/*.test.*"], "src/a.test.ts", False),
        (["!**/*.test.*", "src/**"], "src/a.test.ts", True),
        (["src/**", "!src/old", "src/old/keep.ts"], "src/old/keep.ts", True),
        (["src/**", "!src/old/"], "src/old/a.ts", False),
        (["!src/old/**"], "lib/a.ts", False),
        ([], "a.ts", False),
        (["src"], "src/deep/.hidden", True),
        (["src"], "srcs/a.ts", False),
        (["/src/"], "src/a.ts", True),
        (["."], ".github/a.yml", True),
        (["packages/*/"], "packages/a/src/b.ts", True),
        (["app/(shop)/[slug]/page.tsx"], "app/(shop)/[slug]/page.tsx", True),
        (["app/[[...all]]"], "app/[[...all]]/page.tsx", True),
        (["app/(shop)/[slug]/**/*.tsx"], "app/(shop)/[slug]/a/page.tsx", True),
        (["templates/{{name}}/a.ts"], "templates/{{name}}/a.ts", True),
        (["templates/{a,b}.ts"], "templates/{a,b}.ts", True),
        (["src/[z-a"], "src/a.ts", False),
    ],
)
def test_order_exclusion_and_literal_paths(globs, path, inside):
    assert in_scope(globs, path) == inside
    assert (path in Selector([path]).select(tuple(globs))) == inside
