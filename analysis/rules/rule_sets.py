"""A study's rule sets: reading them into an engine, and adding to them."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile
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


def engine_for(connection: Connection, named: str) -> Engine:
    """`named` is a set, some of its rules ("arabic:imala,rounding"), or a rule written out."""
    sounds = Sounds(read_phonemes(connection))
    if re.search("[>→⟶/]", named):
        return Engine(_rules_of([{"name": named, "rule": named, "varieties": None}], "The rule"), sounds)
    name, _, chosen = named.partition(":")
    rows = records(connection, "from rules where rule_set = ? order by step nulls last, rowid", [name])
    if not rows:
        known = column(connection, "select distinct rule_set from rules order by 1")
        raise IsolectError(f'There is no rule set "{name}". {suggestion(name, known)}')
    rules, wanted = _rules_of(rows, f'Rule set "{name}"'), [one.strip() for one in chosen.split(",") if one.strip()]
    for lacking in (one for one in wanted if one not in [rule.name for rule in rules]):
        raise IsolectError(f'"{name}" has no rule "{lacking}". {suggestion(lacking, (rule.name for rule in rules))}')
    # A variety goes by its name, or by the one that it was loaded under.
    names = connection.execute("select name_in_file, variety from varieties").fetchall()
    now = {old: new for old, new in names if old} | {new: new for _, new in names}
    for place, rule in enumerate(rules):
        for lacking in sorted(set(rule.varieties) - now.keys()):
            raise LackOfData(
                f'the rule "{rule.name}" is for "{lacking}", which is no variety. {suggestion(lacking, now)} '
                "Correct the rule, and add the set again."
            )
        rules[place] = replace(rule, varieties=tuple(now[name] for name in rule.varieties))
    return Engine([rule for rule in rules if rule.name in wanted or not wanted], sounds)


def _rules_of(rows: Iterable[dict[str, Any]], place: str) -> list[Rule]:
    classes: dict[str, Sound] = {}
    rules: list[Rule] = []
    for row in rows:
        try:
            if defined := read_class(row["rule"], classes):
                classes[defined[0]] = defined[1]
                continue
            steps, name = read_rule(row["rule"], classes), row["name"] or row["rule"]
            if any(rule.name == name for rule in rules):
                raise IsolectError(f'two rules are called "{name}". Rename one, or join them with ;.')
        except IsolectError as error:
            line = f", line {row['step']}" if row.get("step") else ""
            raise IsolectError(f"{place}{line}: {str(error).rstrip()}") from None
        kind = ", ".join(row[part] for part in _KINDS if row.get(part))
        rules.append(Rule(name, row["rule"], kind, tuple(row["varieties"] or ()), steps))
    return rules


def define_rules(connection: Connection, name: str, text: str, place: str) -> str:
    """Make the set anew from lines like `name: RULE (partial, regressive) @ Cairo, Fes`."""
    if not name.strip() or re.search("[:>→⟶/]", name):
        raise IsolectError(f'"{name}" cannot name a rule set, which needs a name without :, / or >.')
    rows = []
    for step, line in enumerate(text.splitlines(), 1):
        if not line.strip() or line.lstrip().startswith(("#", "%")):
            continue
        if re.match(r"\s*[A-Za-z_]{4,}:\S", line):
            raise IsolectError(f"{place}, line {step}: put a space after a name's colon, or write length as ː.")
        rule, _, varieties = line.partition("@")
        parts = re.fullmatch(
            rf"(?:([^:>→⟶=\[]+):\s(?!\s*[-=]?[>→⟶])|\d+\.\s)?(.*?)(?:\(({_KIND}(?:[, ]+{_KIND})*)\))?", rule.strip()
        )
        assert parts
        row = {"rule_set": name, "step": step, "name": parts[1] and parts[1].strip(), "rule": parts[2].strip()}
        row |= {
            part: next((word for word in words if word in (parts[3] or "")), None) for part, words in _KINDS.items()
        }
        rows.append(row | {"varieties": [one.strip() for one in varieties.split(",") if one.strip()] or None})
    if not (rules := _rules_of(rows, place)):
        raise IsolectError(f"{place} holds no rule.")
    replaced = column(connection, "delete from rules where rule_set = ? returning 1", [name])
    connection.executemany(f"insert into rules ({', '.join(rows[0])}) values (${', $'.join(rows[0])})", rows)
    engine, idle = engine_for(connection, name), dict.fromkeys(rule.name for rule in rules)
    words = connection.execute("select distinct segments, variety from forms where segments is not null").fetchall()
    for segments, variety in takewhile(lambda _: idle, words):
        for applied, _ in engine.derivation(tuple(segments), variety):
            idle.pop(applied.name, None)
    said = f'The set "{name}" has {counted(len(rules), "rule")}{", in place of the earlier ones" * bool(replaced)}.'
    if idle and words:
        said += f" These change no form of the study; mind tie bars and length: {listed(idle)}."
    tied = column(connection, "select segment from phonemes where contains(segment, ?) order by segment", [TIE])
    if untied := [one for one in tied if any(one.replace(TIE, "") in str(row["rule"]) for row in rows)]:
        said += f" The study has {listed(untied)}; without the tie bar, a rule means two segments."
    return said
