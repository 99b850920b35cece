"""What to put around a snippet so that it parses as a type, by ast-grep's name for the language."""

TYPE_CONTEXTS = {
    "typescript": ("let _: ", ";"),
    "tsx": ("let _: ", ";"),
    "python": ("_: ", ""),
    "go": ("var _ ", "\n"),
    "rust": ("type T = ", ";"),
    "java": ("class C { ", " x; }"),
    "cpp": ("using T = ", ";"),
    "csharp": ("class C { ", " x; }"),
    "kotlin": ("val a: ", "\n"),
    "swift": ("var a: ", "\n"),
    "scala": ("type T = ", "\n"),
}
