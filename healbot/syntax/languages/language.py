"""The description of a language. Kinds and fields are those of its tree-sitter grammar."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tree_sitter import Node

TextOf = Callable[[Node | None], str]


class Import(NamedTuple):
    """One name that an import statement binds."""

    name: str  # "*" for every name of the module, and nothing for an import made for its effects
    module: str
    member: str  # nothing for the module itself
    line: str  # a statement that imports only this name
    node: Node  # the part of the statement that names it
    statement: Node
    types_only: bool = False


class Scripts(NamedTuple):
    """The code in a file that is otherwise markup."""

    language: "Language"
    spans: list[tuple[int, int]]


class Manifest(NamedTuple):
    """The file that declares a project's packages."""

    name: str
    # From a module, and a way to read every file of a name up to the root, to its package if that is undeclared.
    missing: Callable[[str, Callable[[str], list[str]]], str | None]
    unimported: str = "(?!)"  # a regex for the packages that code may name without an import


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def fields(text: str) -> dict[str, str]:
    """Read `kind.field` words. A bare `kind` stands for any child."""
    return {kind: name for kind, _, name in (word.partition(".") for word in text.split())}


def enclosing(node: Node, kinds: frozenset[str]) -> Node | None:
    parent = node.parent
    while parent and parent.type not in kinds:
        parent = parent.parent
    return parent


def contains(node: Node, kinds: frozenset[str], closed: frozenset[str] = frozenset()) -> bool:
    """Whether a node of these kinds is inside this one, other than within a closed kind."""
    stack = list(node.named_children)
    while stack:
        inner = stack.pop()
        if inner.type in kinds:
            return True
        if inner.type not in closed:
            stack += inner.named_children
    return False


def is_within(node: Node, holder: Node | None) -> bool:
    return holder is not None and holder.start_byte <= node.start_byte and node.end_byte <= holder.end_byte


def last_item(node: Node | None) -> Node | None:
    """The last named child that is no comment."""
    return next((child for child in reversed(node.named_children) if not child.is_extra), None) if node else None


@dataclass(frozen=True, eq=False)
class Kinds:
    """What the grammar calls the parts of code that strategies tell apart."""

    blocks: frozenset[str] = frozenset()  # hold statements
    lists: frozenset[str] = frozenset()  # hold items between commas
    operations: frozenset[str] = frozenset()  # have an operator, though no field of that name
    bare_tuples: frozenset[str] = frozenset()  # one value, made of items between commas with no brackets
    strings: frozenset[str] = frozenset()
    interpolations: frozenset[str] = frozenset()  # code inside a string
    expressions: frozenset[str] = frozenset()  # besides kinds that end in _expression, _literal or _operator
    calls: Mapping[str, str] = field(default_factory=dict)  # kind: the field that names what is called
    members: Mapping[str, str] = field(default_factory=dict)  # kind: the field after the dot
    pairs: Mapping[str, str] = field(default_factory=dict)  # kind: the field of its key
    keys: frozenset[str] = frozenset()  # identifiers that name no variable
    labelled: frozenset[str] = frozenset()  # pairs whose key is such an identifier
    paths: frozenset[str] = frozenset()  # names joined by dots, with no field for each
    records: frozenset[str] = frozenset()  # hold pairs between braces
    fixed_values: frozenset[str] = frozenset()  # hold a literal that no expression may replace
    keyword_spreads: frozenset[str] = frozenset()
    spreads: frozenset[str] = frozenset()
    unscoped: frozenset[str] = frozenset()  # their words are no variables
    decorators: frozenset[str] = frozenset()
    listing_decorators: frozenset[str] = frozenset()  # by name: their arguments say what they do
    functions: frozenset[str] = frozenset()
    signatures: frozenset[str] = frozenset()  # the methods that an interface asks for
    optional_layers: frozenset[str] = frozenset()  # come and go with a decorator, and change nothing else
    annotations: frozenset[str] = frozenset()  # inside, the same form has other kinds when a name gains or loses a dot
    token_lists: frozenset[str] = frozenset()  # code that the grammar leaves unparsed
    wrappers: frozenset[str] = frozenset()  # go with the call that they hold
    bodies: Mapping[str, str] = field(default_factory=dict)  # kind: the field that may be a bare expression

    def is_expression(self, node: Node) -> bool:
        kind = node.type
        if kind in self.expressions or kind in self.calls:
            return True
        return kind.endswith(("_expression", "_literal", "_operator")) and kind not in self.interpolations


@dataclass(frozen=True, eq=False)
class Spelling:
    """How new code is written."""

    record_padding: str = ""  # inside the braces
    trailing_commas: bool = True
    quotes: str = ""  # two marks that make the same string
    terminator: str = ""  # what ends a statement, where one is required
    empty_body: str = "{}"
    joins_previous: str = ""  # a statement that starts with one of these continues the line above
    environment: str = ""  # how only this language reads a variable of the environment
    needs_parens: Callable[[Node], bool] = lambda node: False  # needs parentheses although the grammar is content
    prints_code: Callable[[Node, TextOf], bool] = lambda node, text: False  # its value holds the text of its code
    binds_receiver: bool = False  # `a.b()` gives `b` another `this` than `(0, a.b)()` does
    breaks_lines: Callable[[str], bool] = lambda code: False  # this expression needs brackets to span its lines


@dataclass(frozen=True, eq=False)
class Scoping:
    """Which declarations bind a name, how far they reach, and when they have run. A binder is a declaration's node."""

    # What declares a name
    binders: Mapping[str, str] = field(default_factory=dict)  # kind: the field whose names it binds
    patterns: Mapping[str, str] = field(default_factory=dict)  # what may stand between a binder and its name
    declares: Callable[[Node, Node | None], Node | None] = lambda name, binder: binder  # corrects those two tables
    is_label: Callable[[Node], bool] = lambda name: False  # an identifier that refers to no variable
    namespace: Callable[[Node], str] = lambda name: ""  # names in different namespaces do not hide each other

    # How far it reaches
    scopes: frozenset[str] = frozenset()  # besides functions and the file
    closed_scopes: frozenset[str] = frozenset()  # their names do not reach the scopes inside them
    is_outside: Callable[[Node, Node], bool] = lambda scope, place: False  # in the scope's node, without its names
    also_in: Callable[[Node, TextOf], list[Node]] = lambda binder, text: []  # further scopes that see its name
    implicit_names: frozenset[str] = frozenset()  # such as `this`, which a function binds without declaring it
    binds_implicit: frozenset[str] = frozenset()  # the kinds that do so
    inner_names: frozenset[str] = frozenset()  # binders whose own name is known only inside them
    hoists: Callable[[Node], bool] = lambda binder: False  # it reaches the whole function
    visible_from: Callable[[Node], int] = lambda binder: 0  # the offset above which it hides nothing
    file_binders: frozenset[str] = frozenset()  # send a function's assignments of a name to the file's scope
    outer_binders: frozenset[str] = frozenset()  # send them to the function around

    # Declaring or assigning it again
    may_repeat: Callable[[Node], bool] = lambda binder: True  # beside another such binder of the name in its scope
    merges: Callable[[Node, Node], bool] = lambda first, second: False  # both stay in force, as overloads do
    assigns: Callable[[Node], bool] = lambda binder: False  # where the name is declared already, it only assigns
    locals_may_shadow: bool = True
    captures_only_final: bool = False  # a lambda cannot use a local variable that is assigned again
    is_written: Callable[[Node], bool] = lambda node: False  # assigned to, counted up or deleted
    is_constant: Callable[[Node], bool] = lambda binder: False

    # When it has its value
    ready_at: Callable[[Node], int] = lambda binder: 0  # the offset that the code must have reached
    condition: Callable[[Node], Node | None] = lambda binder: None  # the only code that can count on it having run
    unbinds: Callable[[Node], bool] = lambda name: False  # this use takes the value away again
    is_out_of_reach: Callable[[Node, Node], bool] = lambda binder, place: False  # in scope, and yet not to be used
    # Whether the code runs once, in the file's order, and reads a built-in until the file binds its name.
    reads_in_order: Callable[[Node], bool] = lambda use: False
    is_never_run: Callable[[Node, TextOf], bool] = lambda place, text: False  # such as a type
    runs_on_construction: Callable[[Node], bool] = lambda node: False  # an instance field
    constructors: frozenset[str] = frozenset()  # the methods that run when their class is called

    # Names from outside the file
    global_names: frozenset[str] = frozenset()  # so well known that a template which names one means that one
    global_owners: frozenset[str] = frozenset()  # objects whose members are the global names
    is_predeclared: Callable[[str], bool] = lambda name: False  # any name that the language or its platforms define
    tests_existence: Callable[[Node, TextOf], bool] = lambda name, text: False  # a use that is safe if it is missing
    type_words: frozenset[str] = frozenset()  # built-in types that are no values
    must_be_defined: Callable[[str], bool] = lambda name: False  # nothing unseen can give this name a value
    may_inherit: Callable[[Node, TextOf], bool] = lambda name, text: False  # a supertype may have such a member
    supertypes: Callable[[Node, TextOf], list[str]] = lambda place, text: []  # of the classes around, by name
    refuses_keyword: Callable[[str, str], bool] = lambda name, keyword: False  # a predeclared function lacks it
    may_come_from_outside: Callable[[Node], bool] = lambda name: False  # a package, named without an import
    is_static: bool = False  # a compiler resolves every name, and a wildcard import hides none
    shares_folder: bool = False  # the files of a folder see each other's top-level names

    # Names for other files. The declaration is given if the token is what it binds at the top of the file.
    is_export: Callable[[Node, Node | None, TextOf], bool] = lambda token, declaration, text: False
    marks_exports: bool = False  # a name is exported only where its author says so
    hidden_exports: str = ""  # a regex for a file that may offer names which it does not spell out


@dataclass(frozen=True, eq=False)
class Effects:
    """What running a piece of code may do."""

    writes: frozenset[str] = frozenset()  # assign to their first child
    kinds: frozenset[str] = frozenset()  # others that have an effect, besides calls and jumps
    pure_calls: frozenset[str] = frozenset()  # `name`, `Owner.name`, or `.method` on anything
    void_calls: tuple[str, ...] = ()  # how callees that return nothing begin
    exits: str = "(?!)"  # a regex for the callees that never return
    writes_data: str = "(?!)"  # a regex for a call that prints to something other than the console
    unparsed: Callable[[Node, TextOf], bool] = lambda node, text: False  # in what the grammar leaves as tokens
    optional_links: frozenset[str] = frozenset()  # skip the rest of their chain
    lazy: frozenset[str] = frozenset()  # kinds and operators that may skip a part
    loops: frozenset[str] = frozenset()
    loop_heads: frozenset[str] = frozenset()  # the part of a loop that gives its items, if no field names it
    calls_back: frozenset[str] = frozenset()  # functions and methods that call the function they are given at once
    invokers: frozenset[str] = frozenset()  # methods of a function that call it
    is_getter: Callable[[Node, TextOf], bool] = lambda function, text: False  # it runs when its name is read
    is_generator: Callable[[Node], bool] = lambda function: False
    iterators: str = "(?!)"  # a regex for a value whose items can be read only once
    is_probe: Callable[[Node, TextOf], bool] = lambda node, text: False  # a lookup whose failure the code catches


@dataclass(frozen=True, eq=False)
class Imports:
    """How files import each other, and where an import goes."""

    read: Callable[[Node, TextOf], Iterable[Import]] = lambda node, text: ()
    # What a file takes from others without an import statement, as in `export { a } from`. These bind no name.
    read_indirect: Callable[[Node, TextOf], Iterable[Import]] = lambda root, text: ()
    names_module: Callable[[Import], bool] = lambda found: True  # its name may be a module, and not a value in one
    spell: Callable[[str], str] = lambda line: line  # adds a keyword that a hint may leave out
    words: tuple[str, ...] = ("import",)  # every import statement holds one of these
    runs_in_order: Callable[[Node], bool] = lambda statement: False  # this import binds nothing above itself
    manifest: Manifest | None = None
    kinds: frozenset[str] = frozenset()
    scopes: frozenset[str] = frozenset()  # blocks that do not see the file's imports
    preamble: frozenset[str] = frozenset()  # stays above the imports
    prologues: frozenset[str] = frozenset()  # strings that have a meaning when they open a file or function
    groups: frozenset[str] = frozenset()  # brackets that hold several imports, one on each line
    probes: frozenset[str] = frozenset()  # statements in which an import may be a test of whether it fails
    leading: frozenset[str] = frozenset()  # must come before all others
    guard: Callable[[Node], Node | None] = lambda statement: None  # the code that a conditional import serves
    locate: Callable[[str, str], str] = lambda module, path: module  # one name for a module, however `path` spells it
    module_of: Callable[[str], str | None] = lambda path: None  # that name for a file
    # Where the files of a folder are one module and share their names: its name, given a way to read manifests.
    package_of: Callable[[str, Callable[[str], str]], str | None] | None = None
    # Where modules have no one name: the files that may hold the members of this owner, as a file at a path spells it.
    files_of: Callable[[str, str], list[str]] = lambda owner, path: []
    runs_elsewhere: Callable[[Node, TextOf], bool] = lambda node, text: False  # sent away, without the file's imports
    conflict: Callable[[str, Node, TextOf, str], str | None] = lambda path, root, text, line: None
    rebase: Callable[[str, str, str], str] = lambda line, origin, path: line


@dataclass(frozen=True, eq=False)
class Compiler:
    """Where the real compiler and the grammar disagree."""

    accepts: Callable[[str], bool] | None = None  # a judge of syntax that is stricter than the grammar
    misread: Callable[[str], bool] = lambda text: False  # the grammar takes it, but its tree is not to be trusted
    may_be_unused: frozenset[str] = frozenset()  # binders, where others may not
    refuses_unused: bool = False  # an unused import or local variable stops the build
    misparses: Callable[[Node], bool] = lambda node: False  # the grammar gave it other operands than it has
    gives_several: Callable[[Node], bool] = lambda node: False  # one right side, for more than one variable
    refuses: Callable[[Node, TextOf], bool] = lambda node, text: False  # the grammar takes it, the compiler does not
    fault: Callable[[Node, TextOf], str | None] = lambda node, text: None  # of a function or statement as a whole


@dataclass(frozen=True, eq=False)
class Language:
    """A grammar, and each capability that healbot has for it. An empty capability claims nothing."""

    name: str  # as ast-grep knows it
    family: str  # templates carry over within a family
    extensions: tuple[str, ...]
    grammar: tuple[str, str] | None  # the module and the function in it; None for the one that ast-grep bundles
    # Valid code that the grammar trips over: a regex, and text of the same length that it takes in its place.
    gaps: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = ()
    hidden: str = ""  # a regex for the signs that the grammar is never shown
    inner: "Language | None" = None  # a second reading, which sees into what the first leaves as tokens
    scripts: Callable[[str], Scripts | None] | None = None  # finds the code, where a file is markup around it
    contexts: tuple[tuple[str, str], ...] = (("", ""),)  # what to put around a snippet so that it parses

    kinds: Kinds = field(default_factory=Kinds)
    spelling: Spelling = field(default_factory=Spelling)
    scoping: Scoping = field(default_factory=Scoping)
    effects: Effects = field(default_factory=Effects)
    imports: Imports = field(default_factory=Imports)
    compiler: Compiler = field(default_factory=Compiler)

    @property
    def grammar_only(self) -> bool:
        """healbot can parse it, but knows nothing of its scopes, imports or effects."""
        return self.grammar is None
