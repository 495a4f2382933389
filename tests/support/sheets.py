"""One small word list as a wide sheet, in several layouts and kinds of file."""

import csv
import io

import pandas as pd

VARIETIES = ["Gulf", "Cairo", "Fès"]
ROWS = {
    "dog": ["t͡ʃalb", "kalb", "kəlb"],
    "sun": ["ʃams", "ʃams", "ʃəmʃ"],
    "moon": ["ɡumar", "ʔamar", "ɡəmra"],
    "nose": ["xaʃim", "manaxiːr", "nĩf"],
}
SHEET = [["Gloss", *VARIETIES], *([concept, *forms] for concept, forms in ROWS.items())]
EXPECTED = sorted((v, c, form) for c, forms in ROWS.items() for v, form in zip(VARIETIES, forms, strict=True))


def turned(rows):
    return [list(row) for row in zip(*rows, strict=True)]


# Ways in which people lay out the same sheet.
LAYOUTS = [
    SHEET,
    turned([["Village", *VARIETIES], *SHEET[1:]]),
    turned([["", *VARIETIES], *SHEET[1:]]),
    [["Survey of 2019"], [], *SHEET],
    [["No.", *SHEET[0]], *([n, *row] for n, row in enumerate(SHEET[1:], 1))],
    [["", *row, ""] for row in SHEET],
    [[*SHEET[0], "Notes"], *([*row, "asked twice"] for row in SHEET[1:])],
    [*SHEET[:3], SHEET[0], *SHEET[3:]],
    [[*row[::-1], n or "No."] for n, row in enumerate(SHEET)],
    [["", "Arabia", "", "Africa"], *SHEET],
    [SHEET[0], ["Date", *["3 May 2019"] * 3], ["Sex", *"MFF"], *SHEET[1:], ["Total", *["4 words"] * 3]],
    [[*SHEET[0], "French", "Cairo notes"], *([*row, "chien", "old people only"] for row in SHEET[1:])],
]


def write_sheet(path, rows, sheets=None, separator=",", encoding="utf-8"):
    """Write rows as text or as a workbook, by the path's ending. A workbook also gets the other `sheets`."""
    if path.suffix in (".xlsx", ".ods"):
        with pd.ExcelWriter(path, engine={".xlsx": "openpyxl", ".ods": "odf"}[path.suffix]) as book:
            for title, cells in {"Words": rows, **(sheets or {})}.items():
                pd.DataFrame([dict(enumerate(row)) for row in cells]).to_excel(
                    book, sheet_name=title, header=False, index=False
                )
    else:
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(rows)
        path.write_bytes(text.getvalue().encode(encoding))
