-- What `isolect cognates` found; read it through automatic_cognates. One row per concept and different form.
create table suggested_cognates (
    concept_id integer not null,
    segments varchar not null,  -- The segments, separated by spaces.
    cognate_set integer not null,  -- Number of the set that was found, without a look at any expert's judgement.
    confidence double not null,  -- The lesser of two chances: that the form belongs in that set, and in no other.
    fitted_sets varchar[] not null,  -- The sets that it has where no expert judged it: those of an expert's that it fits, or a new one.
    fitted_confidence double not null  -- The confidence in that.
);
