"""Rules and files that the tests of the loop share."""

from healbot.contracts.dialects import read_contract
from healbot.contracts.load import join_contracts
from tests.support.repos import forbid

STORE = ".specflow/fix-patterns.json"
HINT = {"strategy": "replace_with", "find": "new Buffer(", "replace": "Buffer.from("}
BUFFER = forbid(r"/new Buffer\(/", "NODE-001", message="Use Buffer.from")
HINTED = BUFFER | {"auto_fix": HINT}
BROKEN = "export const a = new Buffer('a')\n"
MENDED = "export const a = Buffer.from('a')\n"
NAMES_THE_FILE = "echo src/a.ts; false"  # a test that always fails, and says where
NO_LOG = forbid(r"/console\.log\(/", "LOG-002", auto_fix={"strategy": "remove_pattern"})
AUTH = {
    "id": "AUTH-001",
    "scope": ["src/routes/*.ts"],
    "behavior": {
        "required_patterns": [{"pattern": "/requireUser/", "message": "Routes need requireUser"}],
        "example_compliant": "router.get('/x', requireUser, handler)",
    },
    "auto_fix": {"strategy": "add_import", "import_line": "import { requireUser } from '../auth'"},
}
OPEN_ROUTE = "import { router } from '../app'\nrouter.get('/a', list)\n"
GUARDED_ROUTE = (
    "import { router } from '../app'\nimport { requireUser } from '../auth'\nrouter.get('/a', requireUser, list)\n"
)


def outcomes(run):
    return [(result.file, result.outcome, result.reason) for result in run.results]


def parse_contract(name, content):
    return join_contracts([read_contract(name, content)])
