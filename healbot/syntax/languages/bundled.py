"""The other grammars that ast-grep bundles. A grammar alone is enough for structural rules and suggested rewrites."""

from healbot.syntax.languages.language import Kinds, Language, words


def _language(
    name: str,
    extensions: str,
    strings: str,
    interpolations: str = "",
    contexts: tuple[str, ...] = ("@",),
    family: str = "",
    expressions: str = "",
) -> Language:
    """In a context, `@` marks where a snippet goes."""
    return Language(
        name=name,
        family=family or name,
        extensions=tuple(f".{extension}" for extension in extensions.split()),
        grammar=None,
        contexts=tuple((before, after) for before, _, after in (context.partition("@") for context in contexts)),
        kinds=Kinds(strings=words(strings), interpolations=words(interpolations), expressions=words(expressions)),
    )


_C_CONTEXTS = ("void f() { _ = @; }", "void f() { @\n}", "void f() { @; }", "@\n")
_CLASS_CONTEXTS = ("class C { void f() { _ = @; } }", "class C { void f() { @\n} }", "class C { @\n}", "@\n")

BUNDLED = (
    _language(
        "bash",
        "sh bash bats ksh zsh",
        "string raw_string ansi_c_string heredoc_body",
        "command_substitution expansion simple_expansion",
    ),
    _language("c", "c", "string_literal char_literal", contexts=_C_CONTEXTS, family="c"),
    _language(
        "cpp",
        "cc cpp cxx c++ h hh hpp hxx cu ino",
        "string_literal raw_string_literal char_literal",
        contexts=(*_C_CONTEXTS, "class C { @\n};"),
        family="c",
    ),
    _language(
        "csharp",
        "cs",
        "string_literal verbatim_string_literal raw_string_literal interpolated_string_expression character_literal",
        "interpolation",
        _CLASS_CONTEXTS,
    ),
    _language("css", "css", "string_value", contexts=("a { @ }", "@", "a { b: @; }")),
    _language("dart", "dart", "string_literal", "template_substitution", _CLASS_CONTEXTS),
    _language("elixir", "ex exs", "string charlist sigil", "interpolation"),
    _language("haskell", "hs", "string char", contexts=("f = @\n", "@\n"), expressions="infix apply negation"),
    _language("hcl", "hcl tf tfvars nomad", "string_lit quoted_template heredoc_template", "template_interpolation",
              ("@\n", "a = @\n"), expressions="expression binary_operation unary_operation conditional"),
    _language("html", "html htm xhtml", "text raw_text quoted_attribute_value"),
    _language("kotlin", "kt kts", "string_literal character_literal", "interpolated_expression", ("@\n",)),
    _language("lua", "lua", "string", contexts=("_ = @", "@")),
    _language("markdown", "md markdown", "inline code_fence_content", contexts=("@\n",)),
    _language("nix", "nix", "string_expression indented_string_expression", "interpolation", ("@", "{ @ }")),
    _language(
        "php",
        "php",
        "string encapsed_string heredoc nowdoc",
        contexts=("<?php @;", "<?php @\n", "<?php class C { @\n}"),
    ),
    _language("ruby", "rb rbw rake gemspec", "string heredoc_body regex", "interpolation",
              expressions="binary unary conditional call range assignment"),
    _language("scala", "scala sc sbt", "string interpolated_string character_literal", "interpolation"),
    _language(
        "solidity",
        "sol",
        "string",
        contexts=("contract C { function f() { @; } }", "contract C { function f() { @\n} }", "contract C { @\n}", "@"),
    ),
    _language(
        "swift", "swift", "line_string_literal multi_line_string_literal raw_string_literal", "interpolated_expression"
    ),
    _language("zig", "zig", "string multiline_string character", contexts=("const a = @;", "test { @\n}", "@\n")),
)  # fmt: skip
