-- How the incoming file differs from the source's last version.
with earlier as (
    select digest from loaded_rows where source_id = $source_id and elicitation_id is not null
)
select
    (select count(*) from incoming anti join earlier using (digest)) as added,
    (select count(*) from earlier anti join incoming using (digest)) as removed;
