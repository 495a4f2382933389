-- Why a statistic is missing or leaves something out. One row per measure, level and remark.
create or replace view statistics_notes as
select measure, level, topic, note
from stat_notes
join fresh_runs as runs using (run_id);
