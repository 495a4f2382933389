"""Every format that `isolect load` reads. They are tried in this order, and the first to recognise an input reads it.

To add one, write a module that declares a `Format`, and list it here. speech/transcripts.py is a small one that is
recognised by its path, and speech/utterances.py one that is recognised by its headings.
"""

from isolect.loaders.formats import feature_sheet, geography, lists, matrix
from isolect.loaders.formats.format import Format, InputFile, InputTable
from isolect.loaders.formats.speech import annotated, dictionary, formant_table, transcripts, utterances
from isolect.loaders.formats.words import cldf, cognate_review, long_table, wide_table

BY_PATH: tuple[Format[InputFile], ...] = (
    geography.FORMAT,  # before CLDF, since both may end in .json
    dictionary.FILE_FORMAT,
    transcripts.FORMAT,
    annotated.FORMAT,
    cldf.FORMAT,
)

# Any other file is opened as a table or a workbook.
BY_GRID: tuple[Format[InputTable], ...] = (
    cognate_review.FORMAT,
    feature_sheet.FORMAT,
    formant_table.FORMAT,
    dictionary.TABLE_FORMAT,
    utterances.FORMAT,
    matrix.FORMAT,
    long_table.FORMAT,
    lists.FORMAT,
    wide_table.FORMAT,  # last, since it takes any table
)
