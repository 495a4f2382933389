-- The segments of the study, with the features that costs are computed from. One row per segment.
-- Edit a row to change what a segment counts as; a segment without a row has its default features.
create table phonemes (
    segment varchar primary key,
    kind varchar not null,  -- consonant, vowel, tone, or unknown for a symbol outside the IPA, whose features are ignored.
    place double not null default 0,  -- Glottal 0, pharyngeal .1, uvular .2, velar and back .3, central .4, palatal and front .5, postalveolar .6, alveolar .7, dental .8, labiodental .9, bilabial 1.
    constriction double not null default 0,  -- Stop 0, fricative .2, flap .3, approximant and trill .4, high vowel .6, mid .8, low 1.
    voicing double not null default 0,  -- 1 if voiced.
    nasal double not null default 0,  -- 1 if nasal or nasalised; .5 if prenasalised.
    "lateral" double not null default 0,  -- 1 if lateral.
    trill double not null default 0,  -- 1 for a trill or flap.
    emphatic double not null default 0,  -- 1 if pharyngealised.
    rounding double not null default 0,  -- 1 if rounded or labialised.
    affrication double not null default 0,  -- 1 for an affricate.
    gemination double not null default 0,  -- 1 for a long consonant.
    vowel_length double not null default 0,  -- 1 for a long vowel, .5 half-long, -.5 extra-short.
    aspiration double not null default 0,  -- 1 if aspirated.
    breathy double not null default 0,  -- 1 if breathy.
    creaky double not null default 0,  -- 1 if creaky; .5 if glottalised.
    palatalisation double not null default 0,  -- 1 if palatalised.
    velarisation double not null default 0,  -- 1 if velarised.
    ejective double not null default 0,  -- 1 for an ejective.
    implosive double not null default 0,  -- 1 for an implosive.
    click double not null default 0,  -- 1 for a click.
    syllabicity double not null default 0,  -- 1 if marked syllabic, -1 if marked non-syllabic.
    rhoticity double not null default 0,  -- 1 if r-coloured.
    tongue_root double not null default 0,  -- 1 if advanced, -1 if retracted.
    diphthong double not null default 0,  -- 1 for a diphthong that is one segment.
    tone_start double not null default 0,  -- Pitch at the start, from .2 (lowest) to 1; 0 without a tone.
    tone_middle double not null default 0,  -- Pitch in the middle.
    tone_end double not null default 0,  -- Pitch at the end.
    other varchar not null default ''  -- Marks that no feature expresses; segments that differ here differ by one feature.
);
