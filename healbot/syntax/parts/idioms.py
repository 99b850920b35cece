"""What a language's programmers take for granted, where that decides how far one fix of theirs carries over."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from healbot.syntax.languages.language import Language

Frame = tuple[str, str]  # the code before and after a fragment


@dataclass(frozen=True)
class Idioms:
    frames: tuple[Frame, ...] = ()  # tried before the language's contexts, to make a fragment parse alone
    declaration: Frame | None = None  # around the `a = b` of a declaration, which alone would be an assignment
    parameter: Frame | None = None  # around one parameter, which alone would be an assignment, a label or nothing
    identity_literals: tuple[str, ...] = ()  # patterns of the literals that equality does not look into
    shorthand_properties: bool = False  # `{a}` means `{a: a}`
    concatenation: str = ""  # the kind of `a + b`, where a template literal can replace it
    macro_as_call: Frame | None = None  # around a macro without its `!`, so that its arguments get parsed
    imports_traits: bool = False  # an import may work without its name being used
    optional_binding: str = "(?!)"  # a regex for the part of a header that binds NAME and may be left out
    method_operators: tuple[str, ...] = ()  # few types have them, so each is like a method of its left operand
    takes_several_types: str = "(?!)"  # a regex for standard calls whose argument may be text or an object
    spreads_tuple: str = ""  # an operator that takes a tuple on its right as several values
    detours: str = "(?!)"  # a regex for code, with a space between tokens, that only reaches a name in another way
    adjacent_strings: str = ""  # the kind of strings side by side, which make one
    reporters: str = "(?!)"  # a regex for the functions whose twin, with an `f` behind the name, takes a format
    negation: str = "!"  # what goes before a condition to reverse it
    singletons: tuple[str, ...] = ()  # values that are compared with `is`, and not with `==`
    is_standard: Callable[[str], bool] = lambda module: False  # known by its path to come with the language
    # For a type, an ast-grep rule that holds inside the variables, fields and methods that are declared with it.
    declared_as: Callable[[str], dict[str, Any]] | None = None


def _java_declared_as(name: str) -> dict[str, Any]:
    declares = {"has": {"field": "type", "regex": f"^{name}$"}, "not": {"kind": "object_creation_expression"}}
    return {"inside": declares | {"stopBy": "end"}}


_BY_FAMILY = {
    "javascript": Idioms(
        declaration=("let ", ""),
        parameter=("function f(", ") {}"),
        identity_literals=("{$$$ITEMS}", "[$$$ITEMS]"),
        shorthand_properties=True,
        concatenation="binary_expression",
        optional_binding=r" ?\(NAME\)",
        detours=r"(?<![\w)\]] )\( 0 ,|\bReflect \. (get|apply)\b|\. (call|apply|bind) \( (null|undefined)\b",
    ),
    "rust": Idioms(
        # In a closure, `?` and `.await` are allowed whatever the function around the real code was.
        frames=(
            ("const F: T = || { let _ = ", "; };"),
            ("const F: T = || {\n", "\n};"),
            ("const F: T = || { if ", " {} };"),
        ),
        macro_as_call=("fn f() { ", "; }"),
        parameter=("fn f(", ") {}"),
        imports_traits=True,
    ),
    "python": Idioms(
        parameter=("def f(", "): pass"),
        optional_binding=" as NAME",
        method_operators=("/", "@"),
        takes_several_types=r"\b(os|path|shutil|glob|io|codecs)\.|\b(open|join|exists|is(dir|file)|(base|dir)name)\(",
        spreads_tuple="%",
        detours=r"\b(getattr|builtins|globals|vars|__(builtins|dict|import|call)__)\b",
        adjacent_strings="concatenated_string",
        negation="not ",
        singletons=("None",),
    ),
    "go": Idioms(
        frames=(("var _ = ", ""),),
        parameter=("func f(", ") {}"),
        reporters=r"(Error|Fail|Fatal|Panic|Skip)\w*",
        is_standard=lambda module: "." not in module,
    ),
    "java": Idioms(
        declaration=("class C { T ", "; }"), parameter=("class C { C(", ") {} }"), declared_as=_java_declared_as
    ),
}


def idioms_of(language: Language) -> Idioms:
    return _BY_FAMILY.get(language.family, Idioms())
