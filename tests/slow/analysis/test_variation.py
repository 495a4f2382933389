"""The long tests of comparing varieties."""

import random

import pytest
from support import naive
from support.reading import CELL

from isolect.analysis.comparing import comparison, observations
from isolect.analysis.methods.on_words import runs

pytestmark = pytest.mark.held_open


@pytest.mark.parametrize("most_forms", [1, 3])
def test_more_lects_than_one_tile_in_several_batches(study_of, monkeypatch, most_forms):
    monkeypatch.setattr(comparison, "KEYS_PER_BATCH", 1)
    monkeypatch.setattr(runs, "MAX_STORED_WORD_PAIRS", 0)
    size = observations.TILE + 40
    rows = naive.random_rows(random.Random(4), varieties=size, concepts=12, most_forms=most_forms, participants=1)
    study = study_of(rows)
    study.analyze(["lexical", "pronunciation"])
    for name, settings in (("lexical", {}), ("pronunciation", {"words": "cognates"})):
        lects = naive.lexicon(rows, **settings)
        query = f"select speaker, hearer, {CELL} from variation where measure = ? and 'V0' in (speaker, hearer)"
        for speaker, hearer, *cell in study.sql(query, [name]).iter_rows():
            assert cell == pytest.approx(naive.cell(lects[speaker], lects[hearer], **settings), abs=1e-7)
    assert study.sql("from word_variation").is_empty()
    words = study.compare("lexical", "V1", "V2")
    mean = study.sql("select mean from variation where (measure, speaker, hearer) = ('lexical', 'V1', 'V2')").item()
    assert words["distance"].mean() == pytest.approx(mean)
