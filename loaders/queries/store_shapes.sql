delete from map_shapes where source_id = $source_id;

insert into map_shapes by name
select name, kind, rings, $source_id as source_id from staged_shapes order by place;
