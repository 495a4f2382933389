"""Every measure against people's judgements, as a Markdown table.

Usage: python benchmarks/validation.py [FOLDER]   (default ../shared/data)

Norwegian: Pearson's r with Gooskens's perceptual distances, over pairs of different sites, directions averaged.
Russian and Bulgarian: r between a word's distance and how many readers understood it, over incom.py's 120 words.
"""

import sys
import tempfile
from pathlib import Path

import fastexcel
import polars as pl

from isolect import IsolectError, Study

# The words were read, not heard. One symbol per letter gives the feature-based measures something to go on.
LETTERS = dict(
    zip(
        "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
        "a b v ɡ d e jo ʒ z i j k l m n o p r s t u f x t͡s t͡ʃ ʃ ʃt ɤ ɨ ʲ ɛ ju ja".split(),
        strict=True,
    )
)
VARIANTS = {
    "lexical, bigrams": {"context": "bigram"},
    "lexical, trigrams": {"context": "trigram"},
    "lexical, xbigrams": {"context": "xbigram"},
    "lexical, linguistic alignment": {"alignment": "linguistic"},
    "lexical, no alignment": {"alignment": "none"},
    "lexical, no normalisation": {"normalisation": "none"},
    "lexical, Bilbao pairing": {"pairing": "bilbao"},
}


def study_of(path, *files):
    """Load the files into a new study that also has the variants of `lexical`."""
    study = Study(path)
    study.load(*files)
    for name, settings in VARIANTS.items():
        study.define_measure(name, **settings)
    # Each column of both lists holds one word in different shapes, so all forms count as cognate.
    study.sql("update elicitations set cognate_sets = ['1']", write=True)
    return study


def norwegian(study, measure):
    """The measure's correlation with the perceptual distances, as a list of one figure."""
    study.statistics(measure)
    query = "select r from validation where (measure, matrix, directions) = (?, 'perceptual', 'averaged')"
    return [study.sql(query, [measure]).item()]


def slavic(study, measure, scores):
    """The correlation of the words' distances with their intelligibility, in each direction."""
    correlations = []
    for (speaker, hearer), understood in scores.items():
        words = study.compare(measure, speaker, hearer).join(understood, "concept")
        correlations.append(words.select(pl.corr("distance", "score")).item())
    return correlations


def main(data, folder):
    workbook = fastexcel.read_excel(data / "intelligibility" / "RU_BG_120_results.xlsx")
    sheets = {pair: workbook.load_sheet("-".join(pair)).to_polars() for pair in (("RU", "BG"), ("BG", "RU"))}
    scores = {pair: sheet.select(concept="RU", score="intelligibility scores") for pair, sheet in sheets.items()}
    rows = [
        (language, row["RU"], " ".join(LETTERS[letter] for letter in row[language]))
        for row in sheets["RU", "BG"].iter_rows(named=True)
        for language in ("RU", "BG")
    ]
    pl.DataFrame(rows, ["variety", "concept", "segments"], orient="row").write_csv(folder / "slavic.csv")
    north = study_of(folder / "n.duckdb", data / "norwegian" / "wordlist.tsv", data / "norwegian" / "perceptual.tsv")
    east = study_of(folder / "s.duckdb", folder / "slavic.csv")

    print("| Measure | Norwegian | Russian read by Bulgarians | Bulgarian read by Russians |\n|---|--:|--:|--:|")
    for measure, method in north.measures().select("measure", "method").iter_rows():
        if method in ("cognate", "cosine") or measure == "pronunciation":
            continue
        try:
            figures = norwegian(north, measure)
            if method != "list_frequency":  # It gives no distance for a single word.
                figures += slavic(east, measure, scores)
        except IsolectError:  # The fitted measures need words that are not cognate.
            figures = []
        cells = [f"{figure:.2f}".replace("-", "−") for figure in figures]
        cells += ["–"] * (3 - len(cells))
        print(f"| {measure} | {' | '.join(cells)} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[2] / "shared" / "data", Path(scratch))
