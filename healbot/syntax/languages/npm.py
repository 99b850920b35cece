"""Which JavaScript modules are packages, and whether `package.json` declares them."""

import json
import re
from collections.abc import Callable

from healbot.syntax.languages.language import words

_BUILT_IN = words("""assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel
    dns domain events fs http http2 https inspector module net os path perf_hooks process punycode querystring
    readline repl stream string_decoder timers tls trace_events tty url util v8 vm wasi worker_threads zlib""")
_SECTIONS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")


def missing_package(module: str, read: Callable[[str], list[str]]) -> str | None:
    found = re.match(r"(@\w[\w.-]*/)?\w[\w.-]*(?=/|$)", module)
    if found is None or found[0] in _BUILT_IN:
        return None
    if any(found[0] in _declared(manifest) for manifest in read("package.json")):
        return None
    # These files may hold comments, so their aliases are looked for as text.
    for config in read("tsconfig.json") + read("tsconfig.base.json") + read("jsconfig.json"):
        for alias, star in re.findall(r'"([^"*]+)(\*?)"\s*:\s*\[', config.partition('"paths"')[2]):
            if module == alias or (star and module.startswith(alias)):
                return None
        if '"baseUrl"' in config and found[0] in ("src", "app", "lib"):
            return None
    return found[0]


def _declared(manifest: str) -> set[str]:
    try:
        content = json.loads(manifest)
        return {content.get("name"), *(name for section in _SECTIONS for name in content.get(section) or ())}
    except (ValueError, AttributeError, TypeError):
        return set()
