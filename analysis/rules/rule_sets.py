"""A study's rule sets: reading them into an engine, and adding to them."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from isolect.analysis.phonemes import read_phonemes
from isolect.analysis.phonetics.symbols import TIE
from isolect.analysis.rules.engine import Engine, Rule
from isolect.analysis.rules.features import Sounds
from isolect.analysis.rules.notation import read_class, read_rule
from isolect.analysis.rules.patterns import Sound
from isolect.schema.errors import IsolectError, LackOfData
from isolect.schema.statements import column, records
from isolect.schema.wording import counted, listed, suggestion

_KINDS = {
    "amount": ("complete", "partial"),
    "direction": ("progressive", "regressive"),
    "distance": ("adjacent", "distant"),
}
_KIND = "(?:" + "|".join(word for words in _KINDS.values() for word in words) + ")"
# A line before its @: a name and a colon, or a number; the rule; and its kinds in brackets. Only the rule is needed.
_LINE = re.compile(
    r"(?:(?P<name>[^:>→⟶=\[]+):\s(?!\s*[-=]?[>→⟶])|\d+\.\s)?"
    r"(?P<rule>.*?)"
    rf"(?:\((?P<kinds>{_KIND}(?:[, ]+{_KIND})*)\))?"
)


def engine_for(connection: Connection, named: str) -> Engine:
    """Make the engine for a rule set, for some of its rules ("arabic:imala,rounding"), or for a rule written out."""
    sounds = Sounds(read_phonemes(connection))
    if re.search("[>→⟶/]", named):
        return Engine(_rules_of([{"name": named, "rule": named, "varieties": None}], "The rule"), sounds)
    name, _, chosen = named.partition(":")
    rows = records(connection, "from rules where rule_set = ? order by step nulls last, rowid", [name])
    if not rows:
        known = column(connection, "select distinct rule_set from rules order by 1")
        raise IsolectError(f'There is no rule set "{name}". {suggestion(name, known)}')
    rules = _rules_of(rows, f'Rule set "{name}"')
    rule_names = [rule.name for rule in rules]
    wanted = _comma_separated(chosen)
    unknown = [rule_name for rule_name in wanted if rule_name not in rule_names]
    if unknown:
        raise IsolectError(f'"{name}" has no rule "{unknown[0]}". {suggestion(unknown[0], rule_names)}')
    rules = _with_present_varieties(connection, rules)
    return Engine([rule for rule in rules if rule.name in wanted or not wanted], sounds)


def _comma_separated(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def _with_present_varieties(connection: Connection, rules: list[Rule]) -> list[Rule]:
    """Give the rules' varieties their present names. A rule may also use the name that one was loaded under."""
    names = connection.execute("select name_in_file, variety from varieties").fetchall()
    present = {old: new for old, new in names if old} | {new: new for _, new in names}
    for rule in rules:
        unknown = sorted(set(rule.varieties) - present.keys())
        if unknown:
            raise LackOfData(
                f'the rule "{rule.name}" is for "{unknown[0]}", which is no variety. {suggestion(unknown[0], present)} '
                "Correct the rule, and add the set again."
            )
    return [replace(rule, varieties=tuple(present[name] for name in rule.varieties)) for rule in rules]


def _rules_of(rows: Iterable[dict[str, Any]], place: str) -> list[Rule]:
    """Read rows of the table rules in order; a row may define a class for later ones. Errors name `place`."""
    classes: dict[str, Sound] = {}
    rules: list[Rule] = []
    for row in rows:
        try:
            if defined := read_class(row["rule"], classes):
                class_name, sound = defined
                classes[class_name] = sound
                continue
            steps = read_rule(row["rule"], classes)
            name = row["name"] or row["rule"]
            if any(rule.name == name for rule in rules):
                raise IsolectError(f'two rules are called "{name}". Rename one, or join them with ;.')
        except IsolectError as error:
            line = f", line {row['step']}" if row.get("step") else ""
            raise IsolectError(f"{place}{line}: {str(error).rstrip()}") from None
        kind = ", ".join(row[part] for part in _KINDS if row.get(part))
        rules.append(Rule(name, row["rule"], kind, tuple(row["varieties"] or ()), steps))
    return rules


def define_rules(connection: Connection, name: str, text: str, place: str) -> str:
    """Make a rule set anew from lines like `name: RULE (partial, regressive) @ Cairo, Fes`.

    Returns what to tell the user. Errors name `place` as where the text came from.
    """
    if not name.strip() or re.search("[:>→⟶/]", name):
        raise IsolectError(f'"{name}" cannot name a rule set, which needs a name without :, / or >.')
    rows = [
        {"rule_set": name} | _row_of(line, step, place)
        for step, line in enumerate(text.splitlines(), 1)
        if line.strip() and not line.lstrip().startswith(("#", "%"))
    ]
    rules = _rules_of(rows, place)
    if not rules:
        raise IsolectError(f"{place} holds no rule.")
    replaced = column(connection, "delete from rules where rule_set = ? returning 1", [name])
    connection.executemany(f"insert into rules ({', '.join(rows[0])}) values (${', $'.join(rows[0])})", rows)

    message = f'The set "{name}" has {counted(len(rules), "rule")}'
    message += ", in place of the earlier ones." if replaced else "."
    if idle := _idle_rules(connection, engine_for(connection, name)):
        message += f" These change no form of the study; mind tie bars and length: {listed(idle)}."
    if untied := _written_without_tie(connection, [row["rule"] for row in rows]):
        message += f" The study has {listed(untied)}; without the tie bar, a rule means two segments."
    return message


def _row_of(line: str, step: int, place: str) -> dict[str, Any]:
    """Split a line into the columns of the table rules. The rule itself is not read yet."""
    if re.match(r"\s*[A-Za-z_]{4,}:\S", line):
        raise IsolectError(f"{place}, line {step}: put a space after a name's colon, or write length as ː.")
    rule, _, varieties = line.partition("@")
    parts = _LINE.fullmatch(rule.strip())
    assert parts  # Any text matches as a bare rule.
    row: dict[str, Any] = {"step": step, "name": parts["name"] and parts["name"].strip(), "rule": parts["rule"].strip()}
    for aspect, words in _KINDS.items():
        row[aspect] = next((word for word in words if word in (parts["kinds"] or "")), None)
    row["varieties"] = _comma_separated(varieties) or None
    return row


def _idle_rules(connection: Connection, engine: Engine) -> list[str]:
    """The names of the rules that change none of the study's forms; none, if it has no forms yet."""
    words = connection.execute("select distinct segments, variety from forms where segments is not null").fetchall()
    if not words:
        return []
    idle = dict.fromkeys(rule.name for rule in engine.rules)
    for segments, variety in words:
        for applied, _ in engine.derivation(tuple(segments), variety):
            idle.pop(applied.name, None)
        if not idle:
            break
    return list(idle)


def _written_without_tie(connection: Connection, lines: list[str]) -> list[str]:
    """The study's tied segments, like t͡s, whose letters some line has without the tie bar."""
    tied = column(connection, "select segment from phonemes where contains(segment, ?) order by segment", [TIE])
    return [segment for segment in tied if any(segment.replace(TIE, "") in line for line in lines)]
