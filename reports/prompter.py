"""The prompter: one offline page that leads a participant through the concepts, and logs when each page was shown."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from isolect.reports.outputs import output_file
from isolect.reports.panels import QUERIES
from isolect.reports.rendering import environment
from isolect.schema.errors import IsolectError
from isolect.schema.statements import column, scalar
from isolect.schema.swadesh import swadesh_list
from isolect.schema.wording import counted, suggestion


def write_prompter(
    connection: Connection,
    study: Path,
    output: Path,
    variety: str,
    participant: str,
    *,
    follow_up: bool,
    swadesh: bool,
    concepts: Sequence[str],
    repetitions: int,
) -> str:
    if not (variety.strip() and participant.strip()):
        raise IsolectError("A prompter needs the names of a variety and of a participant.")
    if not 1 <= repetitions <= 20:
        raise IsolectError(f"{repetitions} repetitions: choose from 1 to 20.")
    who = _recorded(connection, variety, participant) if follow_up else None
    prompts, source = QUERIES.rows(connection, "prompts", variety=variety, follow_up=who), "the study's"
    if follow_up and not prompts:
        return f"No form was added since {participant} was recorded, so no page was written."
    if not follow_up and (swadesh or not prompts):
        own, source = {prompt["concept"]: prompt for prompt in prompts}, "the Swadesh list's"
        prompts = [
            own.get(concept, {"concept": concept, "others": []}) | {"context": context}
            for concept, context in swadesh_list()
        ]
    prompts = _chosen(prompts, concepts)
    session = {
        "variety": variety,
        "participant": participant,
        "followUp": follow_up,
        "repetitions": repetitions,
        "prompts": prompts,
    }
    with output_file(connection, study, output) as draft:
        draft.write_text(environment().get_template("prompter.html").render(session=session), encoding="utf-8")
    varieties = column(connection, "select variety from varieties")
    is_new = (
        f' "{variety}" is a new variety. {suggestion(variety, varieties)}'
        if varieties and variety not in varieties
        else ""
    )
    others = counted(sum(len(prompt["others"]) for prompt in prompts), "form")
    return f"{output}: {len(prompts):,} of {source} concepts, with {others} of other varieties.{is_new}"


def _recorded(connection: Connection, variety: str, participant: str) -> int:
    query = """select participant_id from participants join varieties using (variety_id)
        semi join (from elicitations where recording_id is not null) using (participant_id)
        where variety = ? and coalesce(participant, variety) = ?"""
    if (participant_id := scalar(connection, query, [variety, participant])) is None:
        raise IsolectError(
            f'A follow-up takes a participant with recordings, and "{participant}" of "{variety}" has none.'
        )
    return int(participant_id)


def _chosen(prompts: list[dict[str, Any]], concepts: Sequence[str]) -> list[dict[str, Any]]:
    by_name = {prompt["concept"]: prompt for prompt in prompts}
    for concept in (concept for concept in concepts if concept not in by_name):
        raise IsolectError(f'The list has no concept "{concept}". {suggestion(concept, by_name)}')
    return [by_name[concept] for concept in dict.fromkeys(concepts)] or prompts
