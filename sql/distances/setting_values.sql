-- The settings of each measure, one to a row. Those that are NULL have none.
create or replace macro setting_values() as table
from (
    unpivot (select columns(*)::varchar from main.measures)
    on columns(* exclude (measure)) into name setting value value
)
join main.measure_settings using (setting);
