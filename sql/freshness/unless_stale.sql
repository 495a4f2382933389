-- The value, or an error if there is a complaint about the run that it comes from.
create or replace macro unless_stale(complaint, value) as
case when complaint is null then value else error(complaint) end;
