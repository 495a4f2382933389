-- How one mean settles as concepts are added: the rows of convergence_curves for any speaker and hearer.
create or replace temp macro convergence(measure_name, speaker_name, hearer_name) as table
with asked as (
    select measure_name as asked_measure, speaker_name as asked_speaker, hearer_name as asked_hearer
),
observed as materialized (
    from observations_of(measure_name, speaker_name, [hearer_name]) where role = 'speaker'
)
select asked_measure as measure, asked_speaker as speaker, asked_hearer as hearer, n_concepts, mean, band_low, band_high
from convergence_of('observed', (select seed from main.measures join asked on measure = asked_measure))
cross join asked
order by n_concepts;
