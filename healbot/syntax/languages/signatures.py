"""Python's well-known functions whose keywords may also be given by position."""

# By the whole callee, or as `.method` on anything.
_PARAMETERS = {
    "open": "file mode buffering encoding errors newline",
    "io.open": "file mode buffering encoding errors newline",
    "codecs.open": "filename mode encoding errors",
    "gzip.open": "filename mode compresslevel encoding errors newline",
    "aiofiles.open": "file mode buffering encoding errors newline",
    ".open": "mode buffering encoding errors newline",
    ".fdopen": "fd mode buffering encoding errors newline",
    ".NamedTemporaryFile": "mode buffering encoding newline",
    ".TemporaryFile": "mode buffering encoding newline",
    ".read_text": "encoding errors",
    ".write_text": "data encoding errors newline",
    ".encode": "encoding errors",
    ".decode": "encoding errors",
    ".urlopen": "url data timeout",
    ".create_connection": "address timeout",
    ".communicate": "input timeout",
    ".wait": "timeout",
    ".join": "timeout",
    ".result": "timeout",
    ".now": "tz",
    ".fromtimestamp": "timestamp tz",
    ".makedirs": "name mode exist_ok",
    "yaml.load": "stream Loader",
    "jwt.encode": "payload key algorithm",
    "jwt.decode": "jwt key algorithms",
}
TEXT_ONLY = ("encoding", "errors", "newline")  # a file that is opened in binary mode refuses these


def parameters_of(callee: str) -> list[str]:
    return (_PARAMETERS.get(callee) or _PARAMETERS.get("." + callee.rpartition(".")[2], "")).split()
