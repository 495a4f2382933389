-- The other varieties' forms that a recorded participant has yet to be asked about.
-- One row per participant, concept and form.
-- For one who was not recorded with the prompter, they are the forms that were loaded after their own.
create or replace view follow_up_forms as
with recorded as (
    select
        participant_id,
        max(elicitation_id) as last_id,
        participant_id in (select participant_id from shown_forms) as was_prompted
    from elicitations
    where recording_id is not null
    group by participant_id
),
forms as (
    select
        concept_id, coalesce(form, script, segments) as form, script, segments,
        participant_id, variety_id, variety, elicitation_id
    from elicitations
    join participant_names using (participant_id)
    where coalesce(form, script, segments) is not null
)
select
    who.variety,
    who.participant,
    concept,
    theirs.form,
    min(theirs.script) as script,
    list(distinct theirs.variety order by theirs.variety) as of_varieties,  -- The varieties that have it.
    who.participant_id,
    theirs.concept_id
from recorded
join participant_names as who using (participant_id)
join forms as theirs on theirs.variety_id <> who.variety_id
join concepts on concepts.concept_id = theirs.concept_id
anti join shown_forms as shown
    on shown.participant_id = who.participant_id and shown.concept_id = theirs.concept_id and shown.form = theirs.form
anti join forms as own
    on own.participant_id = who.participant_id and own.concept_id = theirs.concept_id
    and coalesce(own.segments, own.form) = coalesce(theirs.segments, theirs.form)
group by
    who.participant_id, who.variety, who.participant, theirs.concept_id, concept, theirs.form, was_prompted, last_id
having was_prompted or min(theirs.elicitation_id) > last_id;
