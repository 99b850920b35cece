"""Whether `verify-command` can vouch for a fix that needs a type which the code does not show."""

from collections import defaultdict
from collections.abc import Iterable

from healbot.fixes.template import written_hints
from healbot.heal.job import Job
from healbot.model import Violation
from healbot.process import run_shell
from healbot.shell import commands_for


def can_verify_types(job: Job, violations: Iterable[Violation]) -> bool:
    """It can if it passes before any fix. It is run for this only where a broken rule has a template with `types`."""
    settings = job.settings
    if not settings.verify_command or job.stage is None:
        return False
    templates = [(pattern.rule_id, pattern.template) for pattern in job.store.patterns]
    templates += [(rule.id, hint) for rule in job.contracts.rules for hint in written_hints(rule)]
    typed = {rule_id for rule_id, template in templates if isinstance(template, dict) and template.get("types")}
    files = defaultdict(set)
    for violation in violations:
        if violation.rule_id in typed and violation.file:
            files[violation.rule_id].add(violation.file)
    commands = {
        each for rule_id in files for each in commands_for(settings.verify_command, rule_id, sorted(files[rule_id]))
    }
    if not commands:
        return False
    with job.stage({}) as folder:
        return all(run_shell(command, folder, settings.test_timeout).status == 0 for command in sorted(commands))
