-- The user's queries may follow on this connection.
drop view if exists temp.isolect_working;
drop view if exists temp.isolect_given;
drop table if exists temp.isolect_next;
drop table if exists temp.isolect_incoming;
drop table if exists temp.isolect_differences;
drop table if exists temp.isolect_touched;
drop table if exists temp.isolect_verdicts;
drop table if exists temp.isolect_edits;
drop table if exists temp.isolect_merged;
drop table if exists temp.isolect_reviews;
drop table if exists temp.isolect_awaited;
