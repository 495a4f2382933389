-- What differs between reviewed TextGrids and the study, by more than the half millisecond that saving may round away.
create or replace temp table moved_words as
select elicitation_id, marks.start, marks."end"
from staged_marks as marks
join elicitations as word using (elicitation_id, recording_id)
where tier = 'words' and case
    when word."end" is null then marks.start > coalesce(word.start, 0) + 0.0005
        or marks."end" < (select max("end") from staged_marks as whole where whole.recording_id = marks.recording_id and tier = 'length') - 0.0005
    else greatest(abs(marks.start - coalesce(word.start, 0)), abs(marks."end" - word."end")) > 0.0005
end;

create or replace temp table reviewed as
select
    word.elicitation_id, recording_id, tier, marks.start, marks."end", label,
    coalesce(word.start, 0) as word_start, coalesce(word."end", 1e9) as word_end
from staged_marks as marks
join (
    select elicitation_id, recording_id, coalesce(moved.start, stored.start) as start, coalesce(moved."end", stored."end") as "end"
    from elicitations as stored
    left join moved_words as moved using (elicitation_id)
) as word using (recording_id)
where tier in ('segments', 'landmarks') and (marks.start + marks."end") / 2 between word_start and word_end;

create or replace temp table resegmented as
select distinct elicitation_id, recording_id, word_start, word_end
from reviewed
anti join phone_tokens as stored
    on stored.elicitation_id = reviewed.elicitation_id and segment = label
    and greatest(abs(stored.start - reviewed.start), abs(stored."end" - reviewed."end")) <= 0.0005
where tier = 'segments';

create or replace temp table moved_landmarks as
from reviewed
anti join formant_tokens as stored
    on stored.elicitation_id = reviewed.elicitation_id and abs(time - reviewed.start) <= 0.0005
where tier = 'landmarks';
