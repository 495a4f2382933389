-- How each source spells the varieties that are being removed, beside all the varieties that it names.
select source_id, variety, all_names
from (select *, list(variety) over (partition by source_id) as all_names from source_varieties)
semi join isolect_outgoing using (variety_id);
