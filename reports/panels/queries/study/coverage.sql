-- How much data each variety has, thinnest list first.

select
    lect as variety, n_concepts as concepts, n_forms as forms, forms_per_concept,
    nullif(first_round_per_concept, forms_per_concept) as in_first_round,
    n_transcribed as transcribed, n_judged as judged_for_cognacy,
    nullif((select count(distinct feature) from feature_values where variety_id = lect_id and present is not null), 0)
        as features_known
from list_sizes
join lects using (level, lect)
where level = 'variety'
order by n_concepts, lect;
