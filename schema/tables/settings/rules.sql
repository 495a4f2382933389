-- Rewrite rules, such as n -> m / _ [+bilabial], and the classes that they use, such as N = {m, n}. One row per line.
create table rules (
    rule_set varchar not null,  -- Name of the set.
    step integer,  -- Lines apply in this order; those without a number come last, as they were inserted.
    name varchar,  -- Name of the rule.
    rule varchar not null,  -- The rule, or the definition of a class.
    amount varchar,  -- complete or partial assimilation.
    direction varchar,  -- progressive or regressive.
    distance varchar,  -- adjacent or distant.
    varieties varchar[]  -- The varieties whose forms it applies to in a measure; NULL for all.
);
