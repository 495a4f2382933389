-- The word comparisons behind each mean; read them through word_variation. One row per pair of forms.
create table word_pairs (
    run_id integer not null,
    speaker_id integer not null,
    hearer_id integer not null,
    speaker_elicitation_id bigint not null,  -- A response with the form of the speaker.
    hearer_elicitation_id bigint,  -- A response with the form of the hearer; NULL if the hearer has no cognate.
    distance double not null,
    weight double not null
);
