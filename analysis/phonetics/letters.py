"""What counts as a phonetic letter. It is defined in sql/checks/has_phonetic_letter.sql, so that SQL shares it."""

import re
from importlib.resources import files


def _pattern_in_macro() -> str:
    definition = (files("isolect.sql") / "checks" / "has_phonetic_letter.sql").read_text(encoding="utf-8")
    [pattern] = re.findall(r"regexp_matches\(text, '(\[.+\])'\)", definition)
    return str(pattern)


PHONETIC_LETTER = re.compile(_pattern_in_macro())
