"""The methods that isolect has, and making a measure from a method's name and settings."""

from typing import Any

from isolect.analysis.measures.measure import Measure, Method
from isolect.analysis.measures.settings import SEED, SHARED_SETTINGS, Setting, Value, choice
from isolect.analysis.methods.cognate import Cognate
from isolect.analysis.methods.cosine import Cosine
from isolect.analysis.methods.levenshtein import Levenshtein
from isolect.analysis.methods.list_frequency import ListFrequency
from isolect.analysis.methods.surprisal import Surprisal
from isolect.analysis.methods.word_frequency import WordFrequency
from isolect.schema.errors import IsolectError
from isolect.schema.wording import suggestion

# In the order in which a study lists their measures.
METHODS: dict[str, Method] = {
    method.name: method
    for method in (Cognate(), Levenshtein(), Surprisal(), ListFrequency(), WordFrequency(), Cosine())
}


def all_settings() -> list[Setting]:
    """Every setting of any method, in the order of the columns of `measures`."""
    names = tuple(dict.fromkeys([Levenshtein.name, *METHODS]))
    method = choice("method", names, f"How varieties are compared: {', '.join(names)}.")
    own = (setting for one in METHODS.values() for setting in one.own_settings)
    by_name: dict[str, Setting] = {}
    for setting in (method, *SHARED_SETTINGS, *own, SEED):
        if by_name.setdefault(setting.name, setting) != setting:
            raise ValueError(f'Two different settings are called "{setting.name}", but would share one column.')
    return list(by_name.values())


def make_measure(name: str, description: Value = None, **chosen: Value) -> Measure:
    """Make a measure with the default for each setting that is not chosen. A setting that makes no sense is refused."""
    settings = {setting.name: setting for setting in all_settings()}
    if unknown := sorted(chosen.keys() - settings.keys()):
        raise IsolectError(f'A measure has no setting "{unknown[0]}". {suggestion(unknown[0], sorted(settings))}')
    values = {key: chosen.get(key, setting.default) for key, setting in settings.items()}

    def refusal(key: str, problem: str) -> IsolectError:
        return IsolectError(f'The measure "{name}" has {key} = {values[key]}, {problem}.')

    for key, setting in settings.items():
        if values[key] is None and setting.default is not None:
            raise refusal(key, f"but it must have a value, such as {setting.default}")
        if setting.choices and values[key] not in setting.choices:
            raise refusal(key, f"which isolect does not know. Choose from: {', '.join(setting.choices)}")
    method = METHODS[str(values["method"])]
    own = {setting.name: values[setting.name] for setting in method.own_settings}
    for key, setting in settings.items():
        if key not in ("method", "seed", *method.reads, *own) and values[key] != setting.default:
            raise refusal(key, f"which means nothing to the method {method.name}. Leave it at {setting.default}")
    shared: dict[str, Any] = {setting.name: values[setting.name] for setting in (*SHARED_SETTINGS, SEED)}
    measure = Measure(name, None if description is None else str(description), method, own=own, **shared)
    if problem := next(measure.problems(), None):
        raise refusal(*problem)
    return measure


def built_in_measures() -> list[Measure]:
    return [
        make_measure(name, method=method.name, **settings)
        for method in METHODS.values()
        for name, settings in method.built_in.items()
    ]
