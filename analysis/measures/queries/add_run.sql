insert into runs (run_id, measure, level, settings, seed, isolect_version, fingerprint, words_stored)
select coalesce(max(run_id), 0) + 1, $measure, $level, $settings, $seed, $version, $fingerprint, $words_stored
from runs
returning run_id;
