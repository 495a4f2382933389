-- Who judged each variety's cognates. One row per variety.
create or replace view judgement_shares as
select
    variety,
    count(*) filter (judged_by = 'file') as from_file,  -- Forms that its file judges.
    count(*) filter (judged_by = 'review') as reviewed,  -- Forms that were judged in a review sheet.
    count(*) filter (judged_by = 'automatic') as automatic,  -- Forms whose set was found automatically.
    count(*) filter (judged_by is null) as unjudged,  -- Forms without any judgement.
    automatic / nullif(count(judged_by), 0) as automatic_share  -- The share of its judged forms whose set is automatic.
from judged_forms
group by variety;
