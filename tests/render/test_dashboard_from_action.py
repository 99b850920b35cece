from healbot.demo.double import events
from tests.scenarios.usual import files, resolutions


def test_from_the_action_through_git_fetch_to_the_page_in_the_browser(github, repo, tab):
    github.commit(files("main") | files("feature"))
    github.heal(events.on_branch(github, "schedule"))
    receipt = github.read("main", "src/receipt.ts")
    github.commit({"src/receipt.ts": None, "src/billing/the receipt.ts": f"// Moved.\n{receipt}"})
    github.merge(github.fix_pulls[0], delete_branch=True)
    github.heal(events.on_branch(github, "schedule"))
    assert list(resolutions(github).values()) == [True, True]

    repo.git("remote", "add", "origin", str(github.bare.path))
    repo.git("fetch", "-q")
    repo.git("switch", "-q", "main")
    assert repo.healbot("monitor", "--html", "page.html").returncode == 0
    tab.goto((repo.root / "page.html").as_uri())

    assert tab.inner_text("h1") == github.full_name
    assert tab.locator(".value").all_inner_texts()[:2] == ["1", "100%"]
    assert tab.locator(".rule .name > code").all_inner_texts() == ["PRICE-001"]
    line = next(n for n, text in enumerate(receipt.splitlines(), 2) if "toFixed" in text)
    link = (
        f"{github.server_url}/{github.full_name}/blob/{github.branches()['main']}/src/billing/the%20receipt.ts#L{line}"
    )
    assert tab.get_attribute(".file a", "href") == link
    assert link in github.read("healbot/state", "README.md")
    assert tab.inner_text(".finished summary") == "2 rules cleaned up"
    assert "logger.error" in tab.inner_text(".patterns .after")
