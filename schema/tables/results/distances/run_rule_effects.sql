-- What each rule of a measure does to its means; read it through rule_effects.
-- One row per run, speaker, hearer and rule.
create table run_rule_effects (
    run_id integer not null,
    speaker_id integer not null,
    hearer_id integer not null,
    rule varchar,  -- Name of the rule; NULL for the whole set.
    class varchar,  -- The rule's kind of assimilation, such as complete, regressive, adjacent.
    without_rules double,  -- The mean without any rule.
    with_rule double,  -- The mean with this rule alone.
    variance double,  -- The squared standard error of their difference, paired by concept.
    n_concepts bigint not null  -- Number of concepts behind the means.
);
