"""JavaScript, TypeScript and JSX."""

from dataclasses import replace

from healbot.syntax.languages import javascript_errors as errors
from healbot.syntax.languages import javascript_modules as modules
from healbot.syntax.languages.language import (
    Compiler,
    Effects,
    Imports,
    Kinds,
    Language,
    Manifest,
    Spelling,
    fields,
    words,
)
from healbot.syntax.languages.npm import missing_package
from healbot.syntax.languages.scoping.javascript import SCOPING

JAVASCRIPT = Language(
    name="javascript",
    family="javascript",
    extensions=(".js", ".jsx", ".mjs", ".cjs"),
    grammar=("tree_sitter_javascript", "language"),
    gaps=(
        (r"(?<!&)&(?!&)", "|"),
        (r"(?<=\s)class(?==)", "klass"),
        (r"(?<=export )type(?= \*)", "    "),
        (r"""\bimport\(['"][^'"\n]+['"]\)(?=(?:\.\w+)+(?:\[\]|<)|>\()""", lambda found: "_" * len(found[0])),
    ),
    contexts=(("", ""), ("(", ")"), ("({", "})"), ("class C {", "}"), ("<a ", "/>")),
    kinds=Kinds(
        blocks=words("program statement_block switch_case switch_default class_body"),
        lists=words("arguments array object named_imports object_pattern formal_parameters"),
        operations=words("ternary_expression as_expression await_expression"),
        bare_tuples=words("sequence_expression"),
        strings=words("string template_string regex jsx_text"),
        interpolations=words("template_substitution jsx_expression"),
        expressions=words("""identifier string template_string regex number true false null undefined this array object
            arrow_function class jsx_element jsx_self_closing_element"""),
        calls=fields("call_expression.function new_expression.constructor"),
        members=fields("member_expression.property nested_type_identifier.name"),
        pairs=fields("pair.key jsx_attribute"),
        records=words("object"),
        fixed_values=words("literal_type enum_assignment"),
        keys=words("property_identifier"),
        spreads=words("spread_element"),
        decorators=words("decorator"),
        functions=errors.FUNCTIONS,
        signatures=words("method_signature abstract_method_signature"),
        wrappers=words("await_expression parenthesized_expression"),
        bodies=fields("arrow_function.body"),
    ),
    spelling=Spelling(
        record_padding=" ",
        quotes="'\"",
        environment="process.env",
        joins_previous="([`+-/*<",
        needs_parens=errors.needs_parens,
        binds_receiver=True,
    ),
    scoping=SCOPING,
    effects=Effects(
        writes=words("assignment_expression augmented_assignment_expression update_expression"),
        kinds=words("await_expression yield_expression delete"),
        pure_calls=words("""String Number Boolean BigInt Date Error parseInt parseFloat isNaN isFinite
            encodeURIComponent decodeURIComponent JSON.stringify Object.keys Object.values Object.entries Array.isArray
            Date.now performance.now Math.abs Math.ceil Math.floor Math.max Math.min Math.pow Math.round Math.sqrt
            Math.trunc Number.isInteger Number.isNaN .toString .toFixed .toISOString .toUpperCase .toLowerCase .trim
            .join .slice .substring .includes .indexOf .startsWith .endsWith .padStart .padEnd .getTime .repeat
            .split"""),
        void_calls=("console.", "alert"),
        exits=r"(process|Deno)\.(exit|abort)",
        optional_links=words("optional_chain ?."),
        lazy=words("&& || ?? &&= ||= ??= ternary_expression if_statement switch_statement catch_clause"),
        loops=words("for_statement for_in_statement while_statement do_statement"),
        calls_back=words("""forEach map flatMap filter find findIndex findLast some every reduce reduceRight sort
            toSorted from replace replaceAll Promise describe"""),
        invokers=words("call apply"),
        is_getter=lambda function, text: any(child.type == "get" for child in function.children),
        is_generator=lambda function: any(child.type == "*" for child in function.children),
        iterators=r"(?s).*(\.(keys|values|entries)\(\)|\.matchAll\(.*\)|\[Symbol\.iterator]\(\))",
    ),
    imports=Imports(
        probes=words("try_statement"),
        words=("import", "require"),
        runs_in_order=lambda statement: statement.type != "import_statement",
        manifest=Manifest("package.json", missing_package, r"""(?:\bfrom |\brequire\(|\bimport\()['"]([^'"\n]+)['"]"""),
        read=modules.read_imports,
        read_indirect=modules.read_indirect,
        names_module=lambda found: found.node.type == "namespace_import",
        kinds=words("import_statement lexical_declaration variable_declaration"),
        preamble=words("hash_bang_line"),
        prologues=words("string"),
        locate=modules.locate,
        module_of=modules.module_of,
        conflict=modules.import_conflict,
        runs_elsewhere=modules.runs_elsewhere,
        rebase=modules.rebase,
    ),
    compiler=Compiler(misparses=errors.misparses, refuses=errors.refuses, fault=errors.fault),
)
TYPESCRIPT = replace(
    JAVASCRIPT,
    name="typescript",
    extensions=(".ts", ".mts", ".cts"),
    grammar=("tree_sitter_typescript", "language_typescript"),
)
TSX = replace(JAVASCRIPT, name="tsx", extensions=(".tsx",), grammar=("tree_sitter_typescript", "language_tsx"))
