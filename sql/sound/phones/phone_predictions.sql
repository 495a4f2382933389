-- What each model took each phone for, without having heard its participant. One row per model and token.
create or replace view phone_predictions as
select
    model,
    participant,
    segment as expected,  -- The phone in the transcription.
    predicted,
    variety, concept, audio, position, start, "end", origin
from phone_guesses
join phone_tokens using (elicitation_id, position)
where require_fresh('phones');
