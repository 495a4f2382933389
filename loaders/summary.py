"""Telling the user what a load understood and did."""

from dataclasses import dataclass

from isolect.loaders.contents import Contents
from isolect.schema.wording import counted


@dataclass(frozen=True)
class Loaded:
    """`str()` of it is what the command prints. The counts are of forms, against the file's last version."""

    file: str
    layout: str
    holds: str
    n_added: int
    n_changed: int
    n_removed: int
    n_described: int  # varieties, participants, concepts, measured vowels and tables that are described anew
    is_new: bool  # whether the study had no earlier version of the file
    notes: tuple[str, ...]
    corrects: str | None = None  # "times" or "cognates", if it is a review and no source

    def __str__(self) -> str:
        lines = [f"{self.file}: {self.layout}", self.holds]
        if not self.is_new and (self.n_added or self.n_changed or self.n_removed):
            lines.append(
                f"Since the last load: {self.n_added:,} added, {self.n_changed:,} changed, {self.n_removed:,} removed."
                + " A corrected form is one added and one removed." * bool(self.n_added and self.n_removed)
            )
        elif not self.is_new and not self.n_described:
            lines.append("The study already has all of these.")
        return "\n  ".join([*lines, *self.notes])


def described(contents: Contents) -> str:
    varieties = counted(contents.varieties.height, "variety")
    if contents.matrix.height:
        labels = counted(len({*contents.matrix["speaker"], *contents.matrix["hearer"]}), "variety")
        return f'The matrix "{contents.matrix["matrix"][0]}": {counted(contents.matrix.height, "value")} for {labels}.'
    if contents.feature_values.height:
        return f"{counted(contents.feature_values['feature'].n_unique(), 'feature')} for {varieties}."
    if contents.utterances.height:
        people = counted(contents.utterances["participant"].n_unique(), "participant")
        return f"{counted(contents.utterances.height, 'utterance')} by {people}."
    if entries := contents.pronunciations.height:
        return f"{counted(entries, 'pronunciation')} of {counted(contents.pronunciations['word'].n_unique(), 'word')}."
    if contents.formants.height:
        people = counted(contents.participants.height, "participant")
        words = f", {counted(contents.forms.height, 'form')}" * contents.is_word_list
        return f"{counted(contents.formants.height, 'measured vowel')}: {varieties}, {people}{words}."
    if not contents.is_word_list:
        parts = (
            (contents.varieties, "variety"),
            (contents.participants, "participant"),
            (contents.concepts, "concept"),
            (contents.shapes, "outline"),
        )
        return " and ".join(counted(frame.height, noun) for frame, noun in parts if frame.height) + "."
    many = contents.participants.height > contents.varieties.height
    people = f", {counted(contents.participants.height, 'participant')}" if many else ""
    judged = contents.forms["cognate_sets"].count()
    forms, concepts = (
        counted(contents.forms.height - int(contents.forms["no_word"].sum()), "form"),
        counted(contents.concepts.height, "concept"),
    )
    recorded = f" Recorded: {count:,}." if (count := contents.forms["audio"].count()) else ""
    coded = f"{judged:,}" if judged else "none"
    return f"{forms}: {varieties}{people}, {concepts}; {coded} with a cognate judgement.{recorded}"
