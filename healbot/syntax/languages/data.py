"""Data formats, which have no statements or imports."""

import json

import yaml

from healbot.syntax.languages.language import Compiler, Kinds, Language, Spelling, fields, words


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _is_yaml(text: str) -> bool:
    """The parser alone lets an alias with no anchor through."""
    anchors = set()
    try:
        for event in yaml.parse(text, Loader=yaml.SafeLoader):
            if isinstance(event, yaml.AliasEvent) and event.anchor not in anchors:
                return False
            anchors.add(getattr(event, "anchor", None))
    except yaml.YAMLError:
        return False
    return True


JSON = Language(
    name="json",
    family="json",
    extensions=(".json", ".jsonc"),
    grammar=("tree_sitter_json", "language"),
    contexts=(("", ""), ("{", "}")),
    kinds=Kinds(lists=words("object array"), strings=words("string"), pairs=fields("pair.key")),
    spelling=Spelling(trailing_commas=False),
    compiler=Compiler(accepts=_is_json),
)
YAML = Language(
    name="yaml",
    family="yaml",
    extensions=(".yml", ".yaml"),
    grammar=("tree_sitter_yaml", "language"),
    kinds=Kinds(
        strings=words("double_quote_scalar single_quote_scalar block_scalar plain_scalar"),
        pairs=fields("block_mapping_pair.key flow_pair.key"),
        lists=words("flow_mapping flow_sequence"),
    ),
    compiler=Compiler(accepts=_is_yaml),
)
