from healbot.repo.diff import unified_diffs


def test_each_path_gets_its_own_diff_and_git_applies_them(repo):
    versions = {f"src/{number} é.ts": (b"a\r\nb", b"a\r\n%d" % number) for number in range(12)}
    versions["a.patch"] = (b"x\n", b"diff --git a/old/0 b/new/0\n@@ -1 +1 @@\n")
    diffs = unified_diffs(versions | {"same": (b"a", b"a")})
    assert diffs.keys() == versions.keys()
    repo.write({path: old for path, (old, _) in versions.items()} | {"../all.patch": "".join(diffs.values())})
    repo.git("apply", "../all.patch")
    assert all(repo.read(path).encode() == new for path, (_, new) in versions.items())
