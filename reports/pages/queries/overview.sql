-- The study's counts, sources and resampling settings, in one row.
select
    (select count(*) from lects where level = 'variety') as varieties,
    (select count(*) from participants) as participants,
    (select count(distinct concept_id) from elicitations) as concepts,
    (select count(*) from elicitations) as forms,
    (select count(distinct feature) from feature_values) as features,
    (select count(*) from utterances) as utterances,
    (select list(parse_filename(source) order by source_id) from sources
        where replaced_by is null and layout <> 'removed') as sources,
    resamples, permutations
from statistics_settings;
