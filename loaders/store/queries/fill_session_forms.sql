-- A session's word that was not typed follows the word list: the participant's forms or, for a concept without any,
-- the variety's, if that round has as many forms as words were said.
update isolect_next
set form = listed.form, script = listed.script, segments = listed.segments,
    cognate_sets = coalesce(isolect_next.cognate_sets, listed.cognate_sets),
    loan = coalesce(isolect_next.loan, listed.loan),
    automatic_sets = listed.automatic_sets
from (
    with answers as (
        select isolect_next.*, variety_id,
            source_id in (select source_id from sources where layout = 'session log') as was_cut
        from isolect_next
        join participants using (participant_id)
    ),
    words as (
        select
            row_id, participant_id, variety_id, concept_id, round, try_cast(extra['word'] as integer) as word,
            max(word) over (partition by source_id, concept_id, round) as n_words,
            coalesce(form, script, segments) is null as is_untyped
        from answers
        where was_cut
    ),
    candidates as (
        select wanting.participant_id, answers.* exclude (participant_id),
            answers.participant_id = wanting.participant_id as is_own
        from (select distinct participant_id, variety_id, concept_id from words where is_untyped) as wanting
        join answers using (variety_id, concept_id)
        where was_cut is not true and coalesce(form, script, segments) is not null
        qualify is_own = max(is_own) over (partition by wanting.participant_id, concept_id)
    ),
    forms as (
        select
            participant_id, concept_id, least(coalesce(round, 1), 2) as listed_round, form, min(script) as script,
            segments,
            min(cognate_sets) as cognate_sets, min(automatic_sets) as automatic_sets, bool_or(loan) as loan,
            row_number() over (in_round order by min((source_id, source_row, source_column)), min(row_id)) as word,
            count(*) over in_round as n_words
        from candidates
        group by participant_id, concept_id, listed_round, form, segments
        window in_round as (partition by participant_id, concept_id, listed_round)
    )
    select row_id, form, script, segments, cognate_sets, automatic_sets, loan
    from words
    join (select * rename (listed_round as round) from forms) using (participant_id, concept_id, round, word, n_words)
    where is_untyped
) as listed
where listed.row_id = isolect_next.row_id;
