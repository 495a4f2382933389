-- The weights that were fitted to the whole study, heaviest first.

-- Features that no segment of the study has are left out.
with present as (
    select name from (unpivot (select columns(* exclude (segment, kind, other)) from phonemes) on columns(*))
    where value <> 0
)
select parameter, value
from feature_weights
where measure = $measure and level = $level and a is null and kind in ('weight', 'indel')
    and (kind = 'indel' or parameter in (select replace(name, '_start', '') from present))
order by value desc, parameter;
