-- Each participant's forms, with where their sayings lie.
select
    concept, variety, participant, coalesce(round, 1) as round, form, script,
    coalesce(list({path: path, start: spans.start, "end": spans."end", repetition: spans.repetition}
        order by spans.repetition, spans.start, path) filter (path is not null), []) as sayings
from forms
join (select concept, concept_id as place from concepts) using (concept)
left join word_spans as spans using (elicitation_id)
left join recordings using (recording_id)
where variety = coalesce($variety, variety)
    and ($participant is null or $participant in (participant, replace(participant, ' (' || variety || ')', '')))
group by place, concept, variety, participant, coalesce(round, 1), form, script
order by place, variety, participant, coalesce(round, 1), form;
