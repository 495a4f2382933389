-- What each model took each token for; read it through phone_predictions. One row per model and token.
create table phone_guesses (
    run_id integer not null,
    model varchar not null,  -- lpc_network, the baseline after Imam and Alaraifi, or mfcc_svm.
    elicitation_id bigint not null,
    position integer not null,  -- Place among the segments of the form, from 1.
    predicted varchar not null  -- The phone that the model heard.
);
