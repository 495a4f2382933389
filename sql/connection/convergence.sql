-- The rows of convergence_curves for any speaker and hearer.
create or replace temp macro convergence(measure_name, speaker_name, hearer_name) as table
with observed as materialized (
    from observations_of(measure_name, speaker_name, [hearer_name]) where role = 'speaker'
)
select measure_name as measure, speaker_name as speaker, hearer_name as hearer, n_concepts, mean, band_low, band_high
from convergence_of('observed', (select seed from measures where measure = measure_name))
order by n_concepts;
