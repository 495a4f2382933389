-- A session's word that was not typed follows the word list: the participant's forms or, for a concept without any, the
-- variety's, if that round has as many forms as words. extra['listed_as'] is what it was last given; an edit ends that.
update elicitations
set form = new.form, script = new.script, segments = new.segments, cognate_sets = new.cognate_sets, loan = new.loan,
    segmented_form = new.form, segmented_as = new.segments,
    extra = map_concat(elicitations.extra, map {'listed_as': coalesce(new.form, new.script, new.segments, '')})
from (
    with words as (
        select
            elicitation_id, participant_id, variety_id, concept_id, round, try_cast(elicitations.extra['word'] as integer) as word,
            max(word) over (partition by source_id, concept_id, round) as n_words,
            coalesce(form, script, segments, '') = elicitations.extra['listed_as'] as follows
        from elicitations
        join participants using (participant_id)
        where source_id in (select source_id from sources where layout = 'session log')
    ),
    candidates as (
        select wanting.participant_id, listed.* exclude (participant_id), listed.participant_id = wanting.participant_id as is_own
        from (select distinct participant_id, variety_id, concept_id from words where follows) as wanting
        join (select elicitations.*, variety_id from elicitations join participants using (participant_id)) as listed
            using (variety_id, concept_id)
        where elicitation_id not in (select elicitation_id from words) and coalesce(form, script, segments) is not null
        qualify is_own = max(is_own) over (partition by wanting.participant_id, concept_id)
    ),
    forms as (
        select
            participant_id, concept_id, least(coalesce(round, 1), 2) as listed_round, form, min(script) as script, segments,
            min(cognate_sets) as cognate_sets, bool_or(loan) as loan,
            row_number() over (in_round order by min(elicitation_id)) as word, count(*) over in_round as n_words
        from candidates
        group by participant_id, concept_id, listed_round, form, segments
        window in_round as (partition by participant_id, concept_id, listed_round)
    )
    select elicitation_id, form, script, segments, cognate_sets, loan
    from words
    left join (select * rename (listed_round as round) from forms) using (participant_id, concept_id, round, word, n_words)
    where follows
) as new
where elicitations.elicitation_id = new.elicitation_id
    and (new.form, new.script, new.segments, new.cognate_sets, new.loan) is distinct from
        (elicitations.form, elicitations.script, elicitations.segments, elicitations.cognate_sets, elicitations.loan);
