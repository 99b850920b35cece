from healbot.repo.origin import origin_of

SHOP = "example-org/shop", "https://github.com/example-org/shop"


def test_a_remote_names_the_repository_and_its_token_stays_out(repo):
    assert origin_of(repo.root) == ("repo", "")
    remotes = {
        "https://x-access-token:secret@github.com/example-org/shop.git": SHOP,
        "git@github.com:example-org/shop.git": SHOP,
        "ssh://git@ssh.github.com:443/example-org/shop/": SHOP,
        "https://git.example.test/example-org/shop.git": ("example-org/shop", ""),
        "https://github.com.example.test/example-org/shop": ("example-org/shop", ""),
        "/srv/git/shop.git": ("repo", ""),
    }
    for url, expected in remotes.items():
        repo.git("config", "remote.origin.url", url)
        assert origin_of(repo.root) == expected
