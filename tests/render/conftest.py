from tests.support.browser import browser, tab  # noqa: F401
from tests.support.github import github  # noqa: F401
