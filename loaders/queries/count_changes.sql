-- How the incoming file differs from the source's last version.
with earlier as (
    from loaded_rows where source_id = $source_id and elicitation_id is not null
)
select
    count(*) filter (earlier.digest is null) as added,
    count(*) filter (incoming.digest is null) as removed,
    count(*) filter (
        earlier.digest = incoming.digest
        and (earlier.coding_digest, earlier.extra_digest) is distinct from (incoming.coding_digest, incoming.extra_digest)
    ) as changed,
    (
        select count(*) from incoming_details
        where digest not in (select digest from loaded_rows where source_id = $source_id and elicitation_id is null)
    ) as described,
    (
        select count(*) from incoming_details
        where kind = 'formant' and digest not in (select digest from loaded_rows where source_id = $source_id)
    ) as vowels_added,
    (
        select count(*) from formant_rows
        where source_id = $source_id and digest not in (select digest from incoming_details where kind = 'formant')
    ) as vowels_removed
from incoming
full join earlier on earlier.digest = incoming.digest;
