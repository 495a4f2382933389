"""The verbs of a `Study` that work on recordings."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from isolect.analysis import freshness, steps
from isolect.schema.errors import IsolectError
from isolect.study_file import File, StudyFile, as_list, as_path, as_seed

if TYPE_CHECKING:
    from isolect.analysis.sound.phones.clips import Named
    from isolect.analysis.sound.vowels.summary import Formants
    from isolect.loaders.session import Segmented


class SoundVerbs(StudyFile):
    def formants(
        self, *, again: bool = False, normalisation: str | None = None, forget_corrections: bool = False
    ) -> "Formants":
        """Measure the vowels of the recorded words that are new or have changed or, `again`, of all."""
        from isolect.analysis.sound.vowels import summary
        from isolect.analysis.sound.vowels.measuring import measure_words

        with self._changing() as connection:
            summary.require_sound(connection)
            if forget_corrections:
                summary.forget_corrections(connection)
            summary.choose_normalisation(connection, normalisation)
            n_measured = measure_words(connection, self.path.parent, again)
            return summary.summarise(connection, self.path.parent, n_measured, freshness.drop_outdated(connection))

    def phones(self, phones: str | Sequence[str] = (), *, seed: int = 1) -> str:
        """Train and test the phone classifiers, on the named phones or on all that are common enough."""
        from isolect.analysis.sound.phones.classifying import run_phones
        from isolect.analysis.sound.summaries import phone_lines
        from isolect.analysis.sound.vowels.measuring import measure_words
        from isolect.analysis.sound.vowels.summary import require_sound

        with self._changing() as connection:
            require_sound(connection)
            measure_words(connection, self.path.parent)
            notes = run_phones(connection, self.path.parent, as_list(phones), as_seed(seed))
            return "\n  ".join([*phone_lines(connection), *notes])

    def name_clip(self, clip: File, example: File | None = None, *, rule_set: str = "arabic") -> "Named":
        """Name a clip's two phones and the rule that applies, and write an `example` of the result as a WAV file."""
        from isolect.analysis.rules.rule_sets import engine_for
        from isolect.analysis.sound.phones.clips import name_clip, write_example
        from isolect.reports.outputs import output_file

        if example and (
            as_path(example).suffix.lower() != ".wav" or as_path(example).resolve() == as_path(clip).resolve()
        ):
            raise IsolectError(f"{example}: the example needs a name of its own that ends in .wav.")
        self._bring_up_to_date(("phones",))
        if self.sql("from runs where kind = 'phones'").is_empty():
            self.phones()
        with self._access.reading() as connection:
            named = name_clip(connection, as_path(clip), engine_for(connection, rule_set))
            if example:
                try:
                    with output_file(connection, self.path, as_path(example)) as draft:
                        said = write_example(connection, self.path.parent, named.surface, draft)
                except IsolectError as error:
                    raise IsolectError(f"{named}\n{error}") from None
                named.lines.append(f"{example}: {said}")
            return named

    def diphthongs(
        self,
        names: str | Sequence[str] = (),
        *,
        add: str | Sequence[str] = (),
        veto: str | Sequence[str] = (),
        seed: int = 1,
    ) -> str:
        """Try replacing the named diphthongs; with none named, each in turn and then all at once."""
        from isolect.analysis.sound.diphthongs.replacing import run_diphthongs
        from isolect.analysis.sound.summaries import diphthong_lines

        with self._changing() as connection:
            notes = run_diphthongs(
                connection, self.path.parent, as_list(names), as_list(add), as_list(veto), as_seed(seed)
            )
            steps.bring_up_to_date(connection, self.path.parent, ("diphthongs",))
            return "\n".join(filter(None, [*diphthong_lines(connection), *notes, freshness.drop_outdated(connection)]))

    def elicit(
        self,
        output: File,
        *,
        variety: str,
        participant: str,
        follow_up: bool = False,
        swadesh: bool = False,
        concepts: str | Sequence[str] = (),
        repetitions: int = 3,
    ) -> str:
        """Write the prompter for one participant. Without concepts, or a study yet, it has the Swadesh list."""
        from isolect.reports.prompter import write_prompter

        said = ""
        with (
            self._access.reading()
            if self.path.exists()
            else self._access.writing(create=True, keep=False) as connection
        ):
            said += write_prompter(
                connection,
                self.path,
                as_path(output),
                variety,
                participant,
                follow_up=follow_up,
                swadesh=swadesh,
                concepts=as_list(concepts),
                repetitions=repetitions,
            )
        return said

    def segment(
        self,
        recording: File,
        log: File,
        textgrid: File | None = None,
        *,
        variety: str | None = None,
        participant: str | None = None,
        profile: str | Sequence[str] | None = None,
    ) -> "Segmented":
        """Cut a session's recording into words by its log, store them, and write a TextGrid for review."""
        from isolect.loaders.options import Options
        from isolect.loaders.session import load_session
        from isolect.reports.exports.textgrids import write_one_textgrid

        if textgrid and as_path(textgrid).exists():
            raise IsolectError(
                f"{textgrid} exists, and may hold corrections. Load and remove it, or choose another name."
            )
        options = Options(
            variety=variety, participant=participant, profile=tuple(as_list(profile)) if profile else None
        )
        with self._access.writing(create=True) as connection:
            session = load_session(connection, self.path.parent, as_path(recording), as_path(log), options)
            with freshness.unchecked(connection):  # The new words have yet to be measured.
                written = write_one_textgrid(
                    connection, self.path, session.recording, as_path(textgrid) if textgrid else None
                )
        session.lines.append(f"To review in Praat, and then load: {written}")
        return session

    def listen(self, output: File, *, variety: str | None = None, participant: str | None = None) -> str:
        """Write a page with every form and its recordings to play."""
        from isolect.analysis.sound.audio.samples import samples_or_problem
        from isolect.reports.listening import write_listening_page

        self._take_in_edits()
        with self._access.reading() as connection:
            return write_listening_page(
                connection, self.path, as_path(output), samples_or_problem, variety, participant
            )
