-- For each source, how many of its cells another source has answered too, and whether one has judged its concepts.
with answers as (
    from elicitations where source_id not in (select source_id from sources where layout = 'session log')
),
cells as (
    select source_id, min(source_id) over cell as first_id, max(source_id) over cell as last_id
    from (select distinct source_id, participant_id, concept_id from answers)
    window cell as (partition by participant_id, concept_id)
),
shared as (
    select source_id, if(first_id = source_id, last_id, first_id) as other_id, count(*) as n_cells
    from cells
    where first_id <> last_id
    group by all
),
judged as (
    select distinct source_id
    from (select distinct source_id, concept_id from answers where cognate_sets is not null)
    qualify count(*) over (partition by concept_id) > 1
)
select
    own.source_id,
    (
        select list({source: other.source, n_cells: n_cells} order by other.source)
        from shared join sources as other on other.source_id = other_id
        where shared.source_id = own.source_id
    ) as shared_with,
    own.source_id in (from judged) as shares_codes
from sources as own;
