-- A review's judgement stays with a form that is corrected in the study.
create or replace temp table followed as
select distinct on (reviewed.variety, reviewed.concept, corrected.segments) reviewed.*, corrected.segments as new_word
from staged_corrections as corrected
join elicitations using (elicitation_id)
join participants using (participant_id)
join varieties using (variety_id)
join concepts using (concept_id)
join reviewed_cognates as reviewed
    on reviewed.variety = coalesce(varieties.name_in_file, varieties.variety)
    and reviewed.concept = coalesce(concepts.name_in_file, concepts.concept)
    and reviewed.word = coalesce(segmented_as, segmented_form, script)
where corrected.segments <> reviewed.word
order by elicitation_id;

update elicitations
set segments = corrected.segments, segmented_as = corrected.segments, segmented_form = elicitations.form
from staged_corrections as corrected
where elicitations.elicitation_id = corrected.elicitation_id;

insert into reviewed_cognates by name
from (select * exclude (new_word) replace (new_word as word) from followed)
anti join reviewed_cognates using (variety, concept, word);

delete from reviewed_cognates
where (variety, concept, word) in (
    select (variety, concept, word) from followed semi join unused_reviews using (variety, concept, word)
);

drop table temp.followed;
