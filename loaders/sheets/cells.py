"""What one cell of a word list says: its variants, without their notes and brackets."""

import re
from dataclasses import dataclass

from isolect.analysis.phonetics.letters import PHONETIC_LETTER
from isolect.loaders.options import Options

MOST_VARIANTS = 200
_NOT_RECORDED = re.compile(
    r"[-–—_?*.…/\s]+|#?n/a|n\.a\.|#(value|ref|name)[!?]"
    r"|[(\[]?(not (recorded|elicited|known|asked)|no (data|answer|response)|missing|unknown"
    r"|(did ?n[o'’]t|do ?n[o'’]t|does ?n[o'’]t) know)[)\]]?|0|(see|cf\.?|=) ?(no\.? ?|#)?\d+",
    re.IGNORECASE,
)
# Leaving these out would drop just the words that are the same, and so inflate the distances.
DITTO = r'(?i)^(["〃″”„]|ditto|idem|id\.|ibid\.?|same as .+)$'
_NO_WORD = re.compile(r"∅|[(\[]?no (such )?(word|term|equivalent)[)\]]?|[(\[]none[)\]]", re.IGNORECASE)
# Only a cell with one of these needs parsing. The last few stand for the phrases above.
SPECIAL = (
    r"(?i)[,;،؛/~()\[\]?*∅\n“‘#]|^[-–—_.…\s]+$| [-–—'\"]|\. | or "
    r"|^(no |not |n\.a|see|cf|=)|^(missing|unknown|0)$| know$"
)
_GRAMMAR = re.compile(r"(?i)sg|pl|du|masc|fem|adj|loan|rare|old|new|arch|lit|verb|noun")
# Other ways of typing a separator or a note, and the usual way.
_RESPELLINGS = [
    (re.compile(pattern), usual)
    for pattern, usual in (
        (r"[،؛]| or (?![^(]*\))", ","),  # Arabic punctuation, and a or b
        (r"^1[.)] (.*) 2[.)] ", r"\1, "),  # 1. a 2. b
        (r"(?<=, )([^,]*) [3-9][.)] ", r"\1, "),  # and then 3. c
        (r"(?<=\S )(['\"])([^'\"]+)\1(?=$|[,;]| /)", r"“\2”"),  # a 'gloss'
        # a, pl. b
        (r"(?<=[^\s,;(]),? ((?:pl|sg|du|fem|masc|lit|cf)\.(?: [^,;/()]+)?)(?=$|[,;/])(?![^(]*\))", r" (\1)"),
        # a - some remark
        (r"(?<=\S) [-–—] ([A-Za-z]{3,}(?: [A-Za-z]+)+)(?=$|[,;/])(?![^(]*\))", r" (\1)"),
        (rf"^\(([^\s()]*{PHONETIC_LETTER.pattern}[^\s()]*)\)$", r"\1 (in brackets)"),  # a form, all in brackets
    )
]
_CLOSING = {"(": ")", "[": "]", "“": "”", "‘": "’"}
_DOUBT = re.compile(r"^\? | \?$")


@dataclass(frozen=True)
class Variant:
    form: str
    note: str
    group: int  # Variants that ~ or an optional sound makes of one word are in one group, and share a cognate code.


class CellParser:
    """Splits cells into variants.

    `punctuated` is False for Gabmap's tables, in which only " / " has a meaning. `tilde` is False where ~
    separates variants only between spaces.
    """

    def __init__(self, options: Options, punctuated: bool = True, tilde: bool = True) -> None:
        self._options = options
        self._punctuated = punctuated
        self._alternation = re.compile(r"~" if tilde else r"\s~\s")  # In X-SAMPA, a~ is a nasal vowel.

    def means_no_word(self, cell: str) -> bool:
        """Whether a cell says that the variety has no such word."""
        if cell in (self._options.missing or ()):
            return False
        return cell in (self._options.no_word or ()) or bool(_NO_WORD.fullmatch(cell))

    def variants(self, cell: str) -> list[Variant]:
        """List the forms in a cell. There are none if it marks a gap or holds only a note."""
        if self._is_mark(cell):
            return []
        if not self._punctuated:
            parts = (part.strip() for part in cell.split(" / "))
            return [Variant(part, "", group) for group, part in enumerate(parts) if part and not self._is_mark(part)]
        variants = []
        for pattern, usual in _RESPELLINGS:
            cell = pattern.sub(usual, cell)
        has_genders = "(m)" in cell and "(f)" in cell
        for group, word in enumerate(_words(_tokens(cell))):
            text, notes = _without_notes(word, has_genders)
            for spelled in self._alternation.split(text):
                spelled = " ".join(spelled.split()).lstrip("*")
                doubt = ["?"] if _DOUBT.search(spelled) else []
                forms = self._with_optional_sounds(_DOUBT.sub("", spelled))
                note = "; ".join(filter(None, notes + doubt))
                variants += [
                    Variant(form, note, group) for form in forms if form and not self._is_mark(form) and form != "etc."
                ]
        return variants

    def _is_mark(self, text: str) -> bool:
        """Whether a text is no form, but says "not recorded" or "no such word"."""
        return text in (self._options.missing or ()) or self.means_no_word(text) or bool(_NOT_RECORDED.fullmatch(text))

    def _with_optional_sounds(self, form: str) -> list[str]:
        """Spell a form with all its optional sounds and with none: (a)b(c) gives abc and b; b(a/i) ba, bi and b."""
        parts = re.split(r"\(([^()]*)\)", form)
        fixed = parts[::2]
        choices = [part.split("/") for part in parts[1::2]]
        full = []
        for turn in range(max(map(len, choices), default=1)):
            sounds = [choice[min(turn, len(choice) - 1)] for choice in choices]
            full.append("".join(text + sound for text, sound in zip(fixed, [*sounds, ""], strict=True)))
        bare = "".join(fixed)
        wanted = {"both": [*full, bare], "keep": full, "drop": [bare]}[self._options.optional or "both"]
        return list(dict.fromkeys(spelling.strip() for spelling in wanted))


def _tokens(cell: str) -> list[str]:
    """Cut a cell into bracketed stretches, separators, and the text between."""
    tokens = []
    start = 0
    while start < len(cell):
        end = start + 1
        if _opens_bracket(cell, start):
            end = _end_of_bracket(cell, start)
        elif cell[start] not in ",;/\n" and not cell.startswith(" ‘", start):
            end += len(re.split(r"[(\[“,;/\n]|(?<= )‘", cell[end:], maxsplit=1)[0])
        tokens.append(cell[start:end])
        start = end
    return tokens


def _opens_bracket(cell: str, start: int) -> bool:
    if cell[start] == "‘":  # On its own it is a letter in Arabist transliteration.
        return cell[start - 1 : start] == " " and bool(re.match(r"‘[^‘’]+’(?!\w)", cell[start:]))
    return cell[start] in "([“"


def _end_of_bracket(cell: str, start: int) -> int:
    """Find the place after the bracket that closes the one at `start`. An unclosed one runs to the end."""
    opening = cell[start]
    depth = 0
    for place in range(start, len(cell)):
        if cell[place] == opening:
            depth += 1
        elif cell[place] == _CLOSING[opening]:
            depth -= 1
        if not depth:
            return place + 1
    return len(cell)


def _words(tokens: list[str]) -> list[list[str]]:
    """Group the tokens by word. Square brackets that stand alone hold a transcription; after other text, a note."""
    words: list[list[str]] = [[]]
    for place, token in enumerate(tokens):
        alone = not any(earlier.strip() and earlier[0] not in "(“" for earlier in words[-1])
        if token in (",", ";", "/", "\n"):
            words.append([])
        elif token[0] == "[" and alone:
            # In /phonemic/ [phonetic], the two are one word, and the closer transcription is taken.
            phonemic = "".join(tokens[max(place - 2, 0) : place]).strip() == "/" and re.match(r"\s*/", "".join(tokens))
            earlier = next((word for word in reversed(words) if "".join(word).strip()), []) if phonemic else []
            if earlier:
                earlier[:] = [f"(/{''.join(earlier)}/)", " "]
                words.append(words.pop(words.index(earlier)))
            first, *others = _words(_tokens(token[1:].removesuffix("]"))) or [[]]
            words[-1] += first
            words += others
            if "".join(tokens[place + 1 : place + 3]).lstrip().startswith("["):
                words.append([])
        else:
            words[-1].append(token)
    return [word for word in words if "".join(word).strip()]


def _without_notes(word: list[str], has_genders: bool) -> tuple[str, list[str]]:
    """Part a word's tokens into its text, in which optional sounds keep their brackets, and its notes.

    In a cell that `has_genders`, (m) and (f) are notes even where they touch the word.
    """
    text, notes = "", []
    for before, token, after in zip([" ", *word], word, [*word[1:], " "], strict=False):
        bracketed = token[0] in "([“" or (token[0] == "‘" and token[-1] == "’" and bool(text.strip()))
        is_sound = _is_optional_sound(token, before[-1], after[0]) and not (has_genders and token in ("(m)", "(f)"))
        if bracketed and not is_sound:
            notes.append(token[1:].removesuffix(_CLOSING[token[0]]).strip())
            text += " "
        else:
            text += token
    return text, notes


def _is_optional_sound(token: str, before: str, after: str) -> bool:
    """Whether a token is a few letters in round brackets that touch the word, as in kal(a)b."""
    inside = token[1:-1]
    touches = not (before.isspace() or before == ")") or not (after.isspace() or after == "(")
    is_sound = re.fullmatch(r"[^\s.,;()?\dA-Z]{1,6}", inside) and not _GRAMMAR.fullmatch(inside)
    return token[0] == "(" and token[-1] == ")" and touches and bool(is_sound)
