insert into stat_convergence by name
select
    $run_id as run_id,
    case role when 'speaker' then $reference_id else lect_id end as speaker_id,
    case role when 'speaker' then lect_id else $reference_id end as hearer_id,
    n_concepts, mean, band_low, band_high
from convergence_of('staged_observations', $seed);
