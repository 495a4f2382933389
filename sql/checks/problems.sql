-- What `isolect check` lists: likely slips, each with the place in its file. One row per problem and cell.
create or replace temp macro problems() as table
with of_forms as (
    from check_symbols()
    union all from check_spellings()
    union all from check_orthography()
    union all from check_outliers()
    union all
    select 'uncoded cognates', elicitation_id, 'it has no cognate judgement, so measures of cognates leave it out'
    from main.judgements
    where cognate_sets is null and exists (from main.judgements where cognate_sets is not null)
    union all
    select 'no form', elicitation_id, 'it has no transcription yet'
    from main.forms
    where coalesce(form, script) is null and segments is null
    union all
    select 'doubtful cognate', elicitation_id, concat(
        'it is in set ', array_to_string(cognate_sets, ', '),
        ', but much more like ', array_to_string(likelier_forms, ', '), ' in set ', likelier_set
    )
    from main.cognate_doubts
),
found as (
    select problem, elicitation_id, variety, concept, coalesce(form, script) as form, detail
    from of_forms
    join main.forms using (elicitation_id)
    union all by name
    from check_lists()
    union all by name
    select 'recordings that were not measured' as problem,
        format('{}: {}', audio, coalesce(detail, problem)) as detail
    from main.recording_problems as recorded
    union all by name
    select 'reviews no longer in use' as problem, variety, concept, word as form,
        'the study has no such form now' as detail
    from main.unused_reviews
    union all by name
    select 'corrections no longer in use' as problem,
        format('{}: its sound or its words have changed', audio) as detail
    from main.unused_corrections
    union all by name
    select 'forms not in use' as problem, elicitation_id, form,
        'you deleted its variety, participant or concept' as detail
    from main.unplaced_responses()
    union all by name
    select 'edits that no longer apply' as problem, format(
        '{} in {} (edit {}): {}',
        case action
            when 'update' then format('{}: {} → {}', column_name, coalesce(old, 'NULL'), coalesce(new, 'NULL'))
            else concat_ws(' ', action, new)
        end,
        concat_ws(', ', table_name, about), edit_id, edit.problem
    ) as detail
    from main.listed_edits() as edit
    where not applies
)
select
    problem,
    concat_ws(
        ', ', parse_filename(source), 'sheet "' || sheet || '"', 'row ' || source_row,
        -- As a spreadsheet names it: 1 is A, 27 is AA and 703 is AAA.
        'column ' || if(source_column > 702, chr(64 + (source_column - 27) // 676), '')
            || if(source_column > 26, chr(65 + (source_column - 27) // 26 % 26), '')
            || chr(65 + (source_column - 1) % 26)
    ) as place,
    variety, concept, found.form, detail, elicitation_id
from found
left join main.elicitations using (elicitation_id)
left join main.sources using (source_id)
order by problem, elicitation_id, variety, detail;
