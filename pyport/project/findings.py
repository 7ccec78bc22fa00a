"""Give the calls that a search has found today's answers. A slip in a .m loses none."""

from dataclasses import replace

from ..errors import PyportError
from .fixtures import Kept, Origin, Run
from .layout import Project
from .raising import Raised
from .reference import Reference

FROM_A_DRIVER = "search.driver."  # starts the name of one that `verify --all-calls` has found


def asked_again(
    stored: list[Kept], known: list[Kept], reference: Reference
) -> tuple[list[Kept], Run]:
    """The findings among the stored records, and a run with those that failed."""
    project, run, findings = reference.project, Run(Origin.SEARCH), []
    for kept in stored:
        if kept.origin is not Origin.SEARCH or not _is_wanted(project, kept, known):
            continue
        call = replace(kept.record.call, dialect=project.settings.dialect)  # type: ignore[arg-type]
        case = f"{call.name}, case {kept.case}"
        if not (function := project.functions.get(call.name)):
            run.failures[f"{case}, which is now dropped"] = "there is no such function"
            continue
        try:
            record = reference.answer(function, call)
            failure, expected = record.outcome.failure, kept.record.outcome.failure
            if not failure:
                findings.append(replace(kept, record=record))
            elif not (failure.file and Raised(failure.file, failure.line or 0).is_from_a_check):
                raise PyportError(failure.message)
            elif expected:
                outcome = replace(record.outcome, failure=expected)
                findings.append(replace(kept, record=replace(record, outcome=outcome)))
            else:
                run.failures[f"{case}, which is now dropped"] = failure.message
        except PyportError as error:
            run.failures[f"{case}, which is stale until you mend or delete it"] = str(error)
            findings.append(kept)
    return findings, run


def _is_wanted(project: Project, found: Kept, known: list[Kept]) -> bool:
    """A finding goes once the settings put it outside the search."""
    call, outcome = found.record.call, found.record.outcome
    if found.case.startswith(FROM_A_DRIVER) or not (function := project.functions.get(call.name)):
        return True
    records = [one.record for one in known if one.record.call.name == call.name]
    usual = [values for r in records for values in (r.call.inputs, r.outcome.values)]
    return not project.narrowing_of(function).rules_out(call.inputs, outcome.values, usual)
