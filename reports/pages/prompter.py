"""The prompter: one offline page that leads a participant through the concepts, and logs when each page was shown."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from isolect.reports.outputs import output_file
from isolect.reports.pages.rendering import environment
from isolect.schema.errors import IsolectError
from isolect.schema.statements import Queries, column
from isolect.schema.swadesh import swadesh_list
from isolect.schema.wording import counted, suggestion

QUERIES = Queries("isolect.reports.pages")
MOST_REPETITIONS = 20

Prompt = dict[str, Any]  # a row of prompts.sql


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
    """Write the prompter for one participant, and say what it holds.

    A `follow_up` asks only about the forms that were added since their session. The Swadesh list is used if it is
    asked for, or if the study has no concepts. Any `concepts` choose from the list.
    """
    if not (variety.strip() and participant.strip()):
        raise IsolectError("A prompter needs the names of a variety and of a participant.")
    if not 1 <= repetitions <= MOST_REPETITIONS:
        raise IsolectError(f"{repetitions} repetitions: choose from 1 to {MOST_REPETITIONS}.")
    participant_id = _recorded_participant(connection, variety, participant) if follow_up else None
    prompts = QUERIES.rows(connection, "prompts", variety=variety, follow_up=participant_id)
    if follow_up and not prompts:
        return f"No form was added since {participant} was recorded, so no page was written."
    whose = "the study's"
    if not follow_up and (swadesh or not prompts):
        prompts = _swadesh_prompts(prompts)
        whose = "the Swadesh list's"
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
    others = counted(sum(len(prompt["others"]) for prompt in prompts), "form")
    message = f"{output}: {len(prompts):,} of {whose} concepts, with {others} of other varieties."
    varieties = column(connection, "select variety from varieties")
    if varieties and variety not in varieties:
        message += f' "{variety}" is a new variety. {suggestion(variety, varieties)}'
    return message


def _recorded_participant(connection: Connection, variety: str, participant: str) -> int:
    """The participant's id. It is an error if they have no recordings."""
    rows = QUERIES.rows(connection, "recorded_participant", variety=variety, participant=participant)
    if not rows:
        raise IsolectError(
            f'A follow-up takes a participant with recordings, and "{participant}" of "{variety}" has none.'
        )
    return int(rows[0]["participant_id"])


def _swadesh_prompts(study_prompts: list[Prompt]) -> list[Prompt]:
    """A prompt for each concept of the Swadesh list, with the other varieties' forms where the study has it too."""
    others = {prompt["concept"]: prompt["others"] for prompt in study_prompts}
    return [
        {"concept": concept, "context": context, "others": others.get(concept, [])}
        for concept, context in swadesh_list()
    ]


def _chosen(prompts: list[Prompt], concepts: Sequence[str]) -> list[Prompt]:
    """The prompts of the named concepts, in the order given; all of them if none is named."""
    by_concept = {prompt["concept"]: prompt for prompt in prompts}
    unknown = [concept for concept in concepts if concept not in by_concept]
    if unknown:
        raise IsolectError(f'The list has no concept "{unknown[0]}". {suggestion(unknown[0], by_concept)}')
    return [by_concept[concept] for concept in dict.fromkeys(concepts)] or prompts
