-- A word's corrected segments replace its earlier ones. A landmark that was set by hand stays for as long as the TextGrid has it.
update elicitations set start = moved.start, "end" = moved."end"
from moved_words as moved where moved.elicitation_id = elicitations.elicitation_id;

delete from corrected_times as earlier
using resegmented
where earlier.recording_id = resegmented.recording_id and start < "end" and (start + "end") / 2 between word_start and word_end;

delete from corrected_times as earlier
where start = "end" and recording_id in (select recording_id from staged_marks) and not exists (
    from reviewed where reviewed.recording_id = earlier.recording_id and tier = 'landmarks' and abs(reviewed.start - earlier.start) <= 0.0005
);

insert into corrected_times
select recording_id, start, "end", label from reviewed semi join resegmented using (elicitation_id) where tier = 'segments'
union
select recording_id, start, "end", label from moved_landmarks
except
from corrected_times;

drop table temp.moved_words;
drop table temp.reviewed;
drop table temp.resegmented;
drop table temp.moved_landmarks;
