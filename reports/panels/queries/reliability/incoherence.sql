-- The measure's local incoherence.

select incoherence, n_sites
from local_incoherence
where measure = $measure and incoherence is not null;
