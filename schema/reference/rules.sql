-- The nine assimilations of Imam and Alaraifi's Table II. Forms have no morpheme boundaries, so the article and the
-- pronouns are known by their shape.
insert into rules (rule_set, step, name, rule, amount, direction, distance)
select 'arabic', * from (values
    (1, null, 'Sun = {t, d, θ, ð, r, ɾ, z, s, ʃ, sˤ, dˤ, tˤ, ðˤ, zˤ, n}', null, null, null),
    (2, 'article', 'l -> Sun1 / # (ʔ) {a, i, ə} _ Sun1', 'complete', 'regressive', 'adjacent'),
    (3, 'deglottalisation', 'V1[-long] ʔ -> V1[+long] / _ {C, #}', 'complete', 'progressive', 'adjacent'),
    (4, 'pronoun_harmony', 'u -> i / {i, iː, j} h _ {m, n, #}', 'complete', 'progressive', 'distant'),
    (5, 'imala', 'aː -> eː / _ C (C) {i, iː}', 'partial', 'regressive', 'distant'),
    (6, 'rounding', 'C -> [+round] / _ {u, uː}', 'partial', 'regressive', 'adjacent'),
    (7, 'labialisation', 'n -> m / _ [+bilabial]', 'partial', 'regressive', 'adjacent'),
    (8, 'emphasis', 's -> sˤ / _ ... [+emphatic]', 'partial', 'regressive', 'distant'),
    (9, 'voicing', 't -> d / {d, z, ð} _; s -> z / [+voice -sonorant] (V) _ #', 'partial', 'progressive', 'adjacent'),
    (10, 'devoicing', '{d͡ʒ, d ʒ} -> ʃ / _ t; [-sonorant] -> [-voice] / _ [-sonorant -voice -glottal]',
        'partial', 'regressive', 'adjacent')
);
