"""The parts of a SARIF 2.1.0 log that healbot reads, under the standard's own names."""

import msgspec


class _Object(msgspec.Struct, rename="camel", frozen=True):
    pass


class Message(_Object, frozen=True):
    text: str | None = None
    id: str | None = None
    arguments: tuple[str, ...] = ()


class Content(_Object, frozen=True):
    text: str | None = None
    binary: str | None = None


class ArtifactLocation(_Object, frozen=True):
    uri: str | None = None
    uri_base_id: str | None = None
    index: int = -1


class Region(_Object, frozen=True):
    start_line: int | None = None
    start_column: int | None = None
    end_line: int | None = None
    end_column: int | None = None
    char_offset: int = -1
    char_length: int = 0
    byte_offset: int = -1
    byte_length: int = 0
    snippet: Content = Content()


class PhysicalLocation(_Object, frozen=True):
    artifact_location: ArtifactLocation = ArtifactLocation()
    region: Region = Region()
    context_region: Region = Region()


class Location(_Object, frozen=True):
    physical_location: PhysicalLocation = PhysicalLocation()


class Replacement(_Object, frozen=True):
    deleted_region: Region
    inserted_content: Content | None = None


class ArtifactChange(_Object, frozen=True):
    artifact_location: ArtifactLocation = ArtifactLocation()
    replacements: tuple[Replacement, ...] = ()


class Fix(_Object, frozen=True):
    artifact_changes: tuple[ArtifactChange, ...] = ()
    description: Message | None = None


class Suppression(_Object, frozen=True):
    status: str = "accepted"


class Reference(_Object, frozen=True):
    id: str | None = None
    index: int = -1
    tool_component: "Reference | None" = None


class Result(_Object, frozen=True):
    message: Message = Message()
    rule_id: str | None = None
    rule_index: int = -1
    rule: Reference = Reference()
    kind: str = "fail"
    baseline_state: str = ""
    locations: tuple[Location, ...] | None = None
    fixes: tuple[Fix, ...] | None = None
    suppressions: tuple[Suppression, ...] | None = None


class Rule(_Object, frozen=True):
    id: str = ""
    message_strings: dict[str, Message] | None = None


class ToolComponent(_Object, frozen=True):
    name: str = ""
    rules: tuple[Rule, ...] | None = None


class Tool(_Object, frozen=True):
    driver: ToolComponent = ToolComponent()
    extensions: tuple[ToolComponent, ...] = ()


class Notification(_Object, frozen=True):
    message: Message = Message()
    level: str = "warning"
    locations: tuple[Location, ...] = ()


class Invocation(_Object, frozen=True):
    execution_successful: bool = True
    tool_execution_notifications: tuple[Notification, ...] = ()
    tool_configuration_notifications: tuple[Notification, ...] = ()


class Artifact(_Object, frozen=True):
    location: ArtifactLocation = ArtifactLocation()
    hashes: dict[str, str] | None = None
    contents: Content = Content()


class Provenance(_Object, frozen=True):
    revision_id: str | None = None


class Run(_Object, frozen=True):
    tool: Tool = Tool()
    results: tuple[Result, ...] | None = None
    artifacts: tuple[Artifact, ...] = ()
    invocations: tuple[Invocation, ...] = ()
    column_kind: str = "utf16CodeUnits"
    original_uri_base_ids: dict[str, ArtifactLocation] | None = None
    version_control_provenance: tuple[Provenance, ...] = ()


class Log(_Object, frozen=True):
    runs: tuple[Run, ...] | None
    version: str = "2.1.0"
