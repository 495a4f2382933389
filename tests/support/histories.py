"""Random histories of a study, and the same study built afresh from the files and edits that are left at the end.

`PYTHONPATH=tests python -m support.histories FIRST LAST` plays the histories with those seeds.
"""

import csv
import json
import random
import shutil
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import duckdb
import polars as pl

from isolect import Study
from support.spliced import Session

# What two studies must agree in. Numbers and the names of cognate sets may differ.
FACTS = [
    "select variety, participant, concept, form, segments, note, loan, round, start, extra['Comment'] from forms",
    """select one.variety, one.concept, one.word, other.variety, other.word, one.judged_by
        from judged_forms as one join judged_forms as other using (concept)
        where list_has_any(one.cognate_sets, other.cognate_sets)""",
    "select variety, latitude, longitude, extra['region'] from varieties",
    "select variety, participant, own.extra['age'] from participants as own join varieties using (variety_id)",
    "select concept, context from concepts",
    "select variety, feature, present from feature_values join varieties using (variety_id)",
    "select variety, vowel, f1, f2 from formant_rows join participant_names using (participant_id)",
    "select speaker, hearer, value from outside_matrices where matrix <> 'geography'",
    "select name, rings from map_shapes",
    "select word, phones from pronunciations",
]
MEANS = "select measure, speaker, hearer, round(mean, 9), round(ci_low, 9) from variation"
SWADESH = ["I", "you (singular)", "he", "we"]


@dataclass(eq=False)
class Name:
    """A variety or concept: what the files call it, and what the user has made of it."""

    text: str
    edits: dict = field(default_factory=dict)  # column: (old, new)


@dataclass(eq=False)
class Row:
    cells: dict
    is_in_file: bool = True
    edits: dict = field(default_factory=dict)  # column: (old, new)
    is_deleted: bool = False


@dataclass(eq=False)
class File:
    kind: str
    path: Path
    rows: list
    options: dict = field(default_factory=dict)
    separator: str = ","
    is_loaded: bool = False
    shouts: bool = False  # whether it has its names in capitals
    removed: set = field(default_factory=set)

    def present(self):
        return [row for row in self.rows if row.is_in_file]

    def in_study(self):
        return [row for row in self.present() if self.is_loaded and not self.removed & set(names_in(row))]

    def write(self):
        def text(value):
            return (value.text.upper() if self.shouts else value.text) if isinstance(value, Name) else value

        self.path.parent.mkdir(exist_ok=True)
        rows = [{column: text(value) for column, value in row.cells.items()} for row in self.present()]
        if self.kind == "map":
            lines = [{"type": "LineString", "coordinates": [[0, 0], [1, row["y"]]]} for row in rows]
            features = [
                {"type": "Feature", "properties": {"name": row["name"]}, "geometry": line}
                for row, line in zip(rows, lines, strict=True)
            ]
            self.path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
            return
        with self.path.open("w", encoding="utf-8-sig" if self.separator == ";" else "utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), delimiter=self.separator)
            writer.writeheader()
            writer.writerows(rows)


def names_in(row):
    return [value for value in row.cells.values() if isinstance(value, Name)]


# For each kind of file: its working table, and the columns that histories edit.
TABLES = {
    "words": ("elicitations", ["form", "note", "round"]),
    "features": ("feature_values", ["present"]),
    "formants": ("formant_rows", ["f1", "f3"]),
    "matrix": ("matrix_values", ["value"]),
    "dictionary": ("pronunciations", ["phones"]),
    "map": ("map_shapes", []),
}
# A row whose file changes one of these is another row.
IDENTIFYING = {"form", "f1", "phones"}


class History:
    def __init__(self, folder, seed, session):
        self.random, self.folder, self.session = random.Random(seed), folder, session
        self.log, self.used, self.inserted, self.reviews = [], set(), [], {}
        self.varieties = [Name(text) for text in ("Aru", "Bel", "Cor", "Dun")]
        self.concepts = [Name(text) for text in SWADESH]
        self.is_cut = False
        self.files = self._first_files()
        self.order = []
        self.study = Study(folder / "work" / "study.duckdb")
        chosen = [self.files[0], *(file for file in self.files[1:] if self.random.random() < 0.45)]
        with self.study.transaction():
            for file in chosen:
                self.load(file, **file.options)

    def word(self):
        while (word := "".join(self.random.choice(sounds) for sounds in ("ptkʃmnl", "aiuə") * 3)) in self.used:
            pass
        self.used.add(word)
        return word

    def number(self, least, most):
        while (number := self.random.randint(least * 100, most * 100) / 100) in self.used:
            pass
        self.used.add(number)
        return number

    def answer(self, variety, concept, person):
        code = str(self.random.randint(1, 2))
        return Row(
            {"variety": variety, "participant": person, "concept": concept, "form": self.word(), "cognate": code}
        )

    def _first_files(self):
        first, concepts = self.varieties, self.concepts
        words = [self.answer(one, concept, f"p{n}") for n, one in enumerate(first) for concept in concepts]
        words.append(Row(words[0].cells | {"participant": "p0", "form": "nn", "cognate": ""}))
        more = [self.answer(one, concept, f"q{n}") for n, one in enumerate(first[2:]) for concept in concepts]

        def places(varieties):
            return [
                Row(
                    {
                        "variety": one,
                        "latitude": self.number(0, 50),
                        "longitude": self.number(0, 50),
                        "region": self.word(),
                    }
                )
                for one in varieties
            ]

        def features(varieties, names):
            return [
                Row({"variety": one, "feature": name, "value": self.random.choice("01")})
                for one in varieties
                for name in names
            ]

        vowels = [
            Row(
                {
                    "variety": one,
                    "participant": f"p{n}",
                    "vowel": vowel,
                    "f1": self.number(200, 800),
                    "f2": self.number(900, 2500),
                }
            )
            for n, one in enumerate(first)
            for vowel in "aiu"
        ]
        pairs = [
            Row({"speaker": a, "hearer": b, "value": self.number(0, 9)}) for a in first for b in first if a is not b
        ]
        people = [Row({"variety": one, "participant": f"p{n}", "age": 20 + n}) for n, one in enumerate(first)]
        entries = [Row({"word": self.word(), "phones": " ".join(self.word())}) for _ in range(4)]
        folder = self.folder / "work"
        return [
            File("words", folder / "words.csv", words, {"missing": "nn"}),
            File("words", folder / "more.csv", more, shouts=True),
            File("sites", folder / "sites.csv", places(first)),
            File("sites", folder / "better sites.csv", places(first[:2])),
            File("people", folder / "people.csv", people),
            File("features", folder / "features.csv", features(first, "fghij"), {"kind": "features"}),
            File("formants", folder / "vowels.csv", vowels),
            File("matrix", folder / "scores.csv", pairs),
            File("dictionary", folder / "lexicon.csv", entries),
            File("map", folder / "map.geojson", [Row({"name": self.word(), "y": self.number(0, 9)}) for _ in range(3)]),
        ]

    # What the model knows

    def load(self, file, **options):
        file.write()
        self.study.load(file.path, **options)
        if not file.is_loaded:
            file.is_loaded = True
            self.order.append(file)
        for row in file.present():
            row.edits = {column: edit for column, edit in row.edits.items() if edit[1] != self.given(row, column)}

    def given(self, row, column):
        if column == "present":
            return row.cells["value"] == "1"
        return row.cells.get(column) or None

    def given_of_name(self, name, column):
        if column == "latitude":
            rows = (row for file in self.order if file.kind == "sites" for row in file.in_study())
            return next(reversed([row.cells["latitude"] for row in rows if row.cells["variety"] is name]), None)
        return name.text if column in ("variety", "concept") else None

    def loaded(self, *kinds):
        return [file for file in self.order if not kinds or file.kind in kinds]

    def pick_row(self, *kinds):
        rows = [
            (file, row)
            for file in self.loaded(*kinds)
            for row in file.in_study()
            if not row.is_deleted and row.cells.get("form") != "nn"
        ]
        return self.random.choice(rows) if rows else (None, None)

    def living(self):
        return [one for one in self.varieties if one not in self.files[0].removed]

    @staticmethod
    def where(file, row):
        """Finds a row in any study by what its file says of it."""

        def variety(name):
            return f"(select variety_id from varieties where name_in_file = '{name.text}')"

        if file.kind == "features":
            return f"variety_id = {variety(row.cells['variety'])} and feature = '{row.cells['feature']}'"
        if file.kind == "matrix":
            return f"speaker_id = {variety(row.cells['speaker'])} and hearer_id = {variety(row.cells['hearer'])}"
        if file.kind in ("dictionary", "map"):
            column = next(iter(row.cells))
            return f"{column} = '{row.cells[column]}'"
        source = (
            f"(select source_id from sources where parse_filename(source) = '{file.path.name}' and replaced_by is null)"
        )
        return f"source_id = {source} and source_row = {file.present().index(row) + 2}"

    def edit(self, statement, values=None):
        """In isolect, or behind its back."""
        if self.random.random() < 0.5:
            self.study.sql(statement, values, write=True)
        else:
            with duckdb.connect(self.study.path) as connection:
                connection.execute(statement, values)
            self.study.sql("from edits") if self.random.random() < 0.3 or "form = " in statement else None

    def new_value(self, row, column):
        if column == "present":
            return not (row.edits[column][1] if self.holds(row, column) else self.given(row, column))
        makers = {
            "form": self.word,
            "note": self.word,
            "phones": lambda: " ".join(self.word()),
            "round": lambda: 1,
            "f1": lambda: self.number(200, 800),
            "f3": lambda: self.number(2600, 3500),
            "value": lambda: self.number(0, 9),
        }
        return makers[column]()

    def holds(self, row, column):
        return column in row.edits and self.given(row, column) in (None, row.edits[column][0])

    # What can happen

    def update_in_sql(self):
        file, row = self.pick_row("words", "words", "features", "formants", "matrix", "dictionary")
        table, columns = TABLES[file.kind]
        column = self.random.choice(columns)
        value = self.new_value(row, column)
        self.edit(f"update {table} set {column} = ? where {self.where(file, row)}", [value])
        row.edits[column] = (self.given(row, column), value)
        if value == self.given(row, column):
            del row.edits[column]

    def delete_in_sql(self):
        file, row = self.pick_row(*TABLES)
        self.edit(f"delete from {TABLES[file.kind][0]} where {self.where(file, row)}")
        row.is_deleted, row.edits = True, {}

    def insert_in_sql(self):
        self.inserted.append((self.random.choice(self.living()), self.random.choice(self.concepts), self.word()))
        self.edit(self._insertion(*self.inserted[-1]))

    def _insertion(self, variety, concept, word):
        return f"""insert into elicitations (participant_id, concept_id, form)
            select participant_id, concept_id, '{word}' from participants join varieties using (variety_id), concepts
            where participant = 'p{self.varieties.index(variety)}' and concepts.name_in_file = '{concept.text}'"""

    def describe_in_sql(self):
        column = self.random.choice(["variety", "latitude", "concept", "context"])
        name = self.random.choice(self.living() if column in ("variety", "latitude") else self.concepts)
        name.edits[column] = (
            self.given_of_name(name, column),
            self.number(0, 50) if column == "latitude" else self.word(),
        )
        self.edit(*self._description(name, column))

    def _description(self, name, column):
        table = "varieties" if name in self.varieties else "concepts"
        return f"update {table} set {column} = ? where name_in_file = '{name.text}'", [name.edits[column][1]]

    def change_a_cell(self):
        file, row = self.pick_row("words", "sites", "features", "formants", "matrix", "dictionary")
        column = {"words": "form", "sites": "latitude", "formants": "f1", "dictionary": "phones"}.get(
            file.kind, "value"
        )
        if file.kind == "features":
            row.cells["value"] = "01"[row.cells["value"] == "0"]
        elif file.kind == "sites":
            row.cells[column] = self.number(0, 50)
        elif self.holds(row, column) and self.random.random() < 0.6:  # The same correction as in the study.
            row.cells[column] = row.edits[column][1]
        elif column in IDENTIFYING:
            file.rows[file.rows.index(row)] = Row(row.cells | {column: self.new_value(row, column)})
        else:
            row.cells[column] = self.new_value(row, column)
        self.load(file)

    def cut_or_restore_a_row(self):
        file = self.random.choice(self.loaded("words", "features", "formants", "dictionary", "map"))
        cut = [row for row in file.rows if not row.is_in_file]
        row = cut[0] if cut else self.random.choice([row for row in file.rows if row.cells.get("form") != "nn"])
        row.is_in_file = not row.is_in_file
        self.load(file)

    def add_or_drop_a_column(self):
        file = self.random.choice(self.loaded("words", "sites", "people"))
        column = {"words": self.random.choice(["repetition", "Comment"]), "sites": "region", "people": "age"}[file.kind]
        for row in file.rows:
            if row.cells.pop(column, None) is None:
                row.cells[column] = 1 if column == "repetition" else self.word()
        self.load(file)

    def swap_codes(self):
        concept = self.random.choice(self.concepts)
        for file in self.files[:2]:
            for row in file.rows:
                if row.cells["concept"] is concept:
                    row.cells["cognate"] = {"1": "2", "2": "1.0", "1.0": "2", "": ""}[row.cells["cognate"]]
        for file in self.loaded("words"):
            self.load(file)

    def rename_in_the_files(self):
        name = self.random.choice(self.living() if self.is_cut else [*self.living(), *self.concepts])
        if self.is_cut and name is self.varieties[0]:  # The session names it too.
            return
        name.text = self.word().capitalize()
        files = [file for file in self.order if any(name in names_in(row) for row in file.rows)]
        if self.random.random() < 0.5:
            for file in files:
                file.write()
            self.study.load(*(file.path for file in files))
        else:
            for file in self.random.sample(files, len(files)):
                self.load(file)

    def save_again(self):
        file = self.random.choice(self.loaded())
        file.separator = self.random.choice(",;\t")
        self.random.shuffle(file.rows)
        self.load(file)

    def move_a_file(self):
        file = self.random.choice([one for one in self.loaded() if one.kind != "matrix"])
        file.path.unlink()
        if self.random.random() < 0.5:
            file.path = self.folder / self.word() / file.path.name
            self.random.shuffle(file.rows)
        else:
            file.path = file.path.with_stem(self.word())
        self.load(file)

    def move_the_study(self):
        (place := self.folder / self.word() / "deeper").mkdir(parents=True)
        self.study = Study(shutil.move(self.study.path, place / "moved.duckdb"))
        self.study.load(*(file.path for file in self.order))

    def load_a_copy_and_remove_it(self):
        file = self.random.choice(self.loaded("words", "formants", "features"))
        copy = shutil.copy(file.path, file.path.with_stem(self.word()))
        self.study.load(copy)
        self.study.remove(source=copy)

    def add_a_file(self):
        if waiting := [file for file in self.files if not file.is_loaded and len(self.living()) == len(self.varieties)]:
            file = self.random.choice(waiting)
            self.load(file, **file.options)

    def remove_a_file(self):
        if len(self.order) < 2:
            return
        file = self.random.choice(self.order[1:])
        held = [name for name in self.varieties if self._name_holds(name, "latitude")]
        self.study.remove(source=file.path)
        self.order.remove(file)
        file.is_loaded, file.removed = False, set()
        for row in file.rows:
            row.edits, row.is_deleted = {}, False
        for name in held:
            name.edits["latitude"] = (self.given_of_name(name, "latitude"), name.edits["latitude"][1])
        self._forget_reviews(file.rows)

    def remove_a_variety(self):
        if len(self.living()) < len(self.varieties):
            return
        name = self.varieties[1]
        self.study.remove(variety=name.edits["variety"][1] if self._name_holds(name, "variety") else name.text)
        for file in self.order:
            file.removed.add(name)
        self.inserted = [one for one in self.inserted if one[0] is not name]

    def _forget_reviews(self, rows):
        for concept, (moved, anchors) in self.reviews.items():
            self.reviews[concept] = (moved if moved not in rows else None, [one for one in anchors if one not in rows])

    def _name_holds(self, name, column):
        return column in name.edits and self.given_of_name(name, column) in (None, name.edits[column][0])

    def review(self):
        _, moved = self.pick_row("words")
        concept = moved.cells["concept"]
        anchors = [
            row
            for row in self._answers()
            if row.cells["concept"] is concept and row.cells["cognate"][0] != moved.cells["cognate"][0]
        ]
        if concept not in self.reviews and not self.is_cut:
            self.reviews[concept] = (moved, anchors)
            self._review(self.study, moved, anchors)

    def _answers(self):
        rows = (row for file in self.loaded("words") for row in file.in_study())
        return [row for row in rows if not row.is_deleted and row.cells["form"] != "nn"]

    def _review(self, study, moved, anchors):
        def form(row):
            return row.edits["form"][1] if self.holds(row, "form") else row.cells["form"]

        sheet = study.sql("from cognate_review")
        number = sheet.filter(form=form(anchors[0]))["cognate"].item() if anchors else "new"
        is_moved = pl.col("form") == form(moved)
        sheet = sheet.with_columns(
            cognate=pl.when(is_moved).then(pl.lit(number)).otherwise("cognate"),
            checked=pl.when(is_moved).then(pl.lit("x")),
        )
        sheet.write_csv(path := self.folder / f"{self.word()}.csv")
        study.load(path)

    def cut_a_session(self):
        if (
            not self.reviews
            and [concept.text for concept in self.concepts] == SWADESH
            and self.varieties[0].text == "Aru"
        ):
            self.is_cut = True
            self.study.segment(*self.session, variety="Aru", participant="S")

    def analyse(self):
        self.study.analyze(["lexical", "cognate"])

    STEPS = (
        *[update_in_sql] * 4,
        *[change_a_cell, rename_in_the_files, describe_in_sql, cut_or_restore_a_row] * 2,
        *(delete_in_sql, insert_in_sql, add_or_drop_a_column, swap_codes, save_again, move_a_file, move_the_study),
        *(load_a_copy_and_remove_it, add_a_file, remove_a_file, remove_a_variety, review, cut_a_session, analyse),
    )

    def play(self, n_steps):
        for _ in range(n_steps):
            step = self.random.choice(self.STEPS)
            self.log.append(step.__name__)
            step(self)

    def built_afresh(self):
        """The files as they now are, and then each edit that should still hold."""
        statements = [self._insertion(*one) for one in self.inserted]
        for file in self.loaded(*TABLES):
            table = TABLES[file.kind][0]
            for row in file.in_study():
                if row.is_deleted:
                    statements.append(f"delete from {table} where {self.where(file, row)}")
                for column in (column for column in row.edits if self.holds(row, column)):
                    statements.append(
                        f"update {table} set {column} = '{row.edits[column][1]}' where {self.where(file, row)}"
                    )
        for name in (*self.living(), *self.concepts):
            for column in (column for column in name.edits if self._name_holds(name, column)):
                statement, [value] = self._description(name, column)
                statements.append(statement.replace("?", f"'{value}'"))
        fresh = Study(self.folder / "fresh" / "study.duckdb")
        with fresh.transaction():
            for file in self.order:
                fresh.load(file.path, without=[name.text for name in file.removed] or None, **file.options)
            if self.is_cut:
                fresh.segment(*self.session, variety="Aru", participant="S")
            fresh.sql(";".join(statements) or "select 1", write=True)
            answers = self._answers()
            for moved, anchors in self.reviews.values():
                if moved in answers:
                    self._review(fresh, moved, [one for one in anchors if one in answers])
        return fresh


def check_history(folder, seed, session):
    history = History(folder, seed, session)
    try:
        history.play(n_steps=history.random.randint(3, 12))
        has_results = "analyse" in history.log
        with history.study as lived, history.built_afresh() as fresh:
            lived.sql("from edits")
            for study in (lived, fresh) if has_results else ():
                study.analyze(["lexical", "cognate"])
            for query in [*FACTS, MEANS] if has_results else FACTS:
                ours, theirs = (set(map(str, study.sql(query).rows())) for study in (lived, fresh))
                counts = [study.sql(query).height for study in (lived, fresh)]
                assert ours == theirs and counts[0] == counts[1], (query, ours - theirs, theirs - ours, counts)
    except Exception as error:
        error.add_note(f"seed {seed}: {', '.join(history.log)}")
        raise


def write_session(folder):
    return Session(n_concepts=len(SWADESH)).write(folder)


if __name__ == "__main__":
    seeds, n_failed = range(int(sys.argv[1]), int(sys.argv[2])), 0
    with tempfile.TemporaryDirectory() as shared:
        recorded = write_session(Path(shared))
        for seed in seeds:
            with tempfile.TemporaryDirectory() as scratch:
                try:
                    check_history(Path(scratch), seed, recorded)
                except Exception as error:
                    n_failed += 1
                    print(repr(error)[:900], *getattr(error, "__notes__", []), sep="\n", flush=True)
            if seed % 100 == 99:
                print(f"up to seed {seed}: {n_failed} failed", flush=True)
    print(f"{len(seeds) - n_failed} passed, {n_failed} failed")
