delete from utterances where source_id = $source_id;
delete from pronunciations where source_id = $source_id;

insert into utterances by name
select $source_id as source_id, staged.* exclude (place), path
from staged_utterances as staged
join staged_speech using (audio)
order by staged.place;

insert into pronunciations by name
select $source_id as source_id, * exclude (place) from staged_pronunciations order by place;

update sources set loaded_in = $folder where source_id = $source_id;
