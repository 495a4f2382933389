-- Adds what the demo has besides its words: a title, a measure with rules, a reference, the places, and the
-- context sentences. The parameter is a list of [concept, context]. Whatever the user has set already stays.
insert or ignore into study_info values
    ('title', 'Five varieties of Arabic'),
    ('note', 'This word list is model-written. It is an illustration, not fieldwork: do not cite it as evidence '
        || 'about Arabic. Its participants are cities, not people, and its recordings are synthetic, '
        || 'with invented accents.');

insert or ignore into measures (measure, description, words, rule_set)
values (
    'levelled', 'As pronunciation, after five regular sound changes have been applied to all.', 'cognates', 'dialects'
);

insert into rules (rule_set, name, rule)
from (
    values
        ('dialects', 'qaf', '{q, ɡ} -> ʔ'), ('dialects', 'interdentals', '{θ, ð, ðˤ} -> {t, d, dˤ}'),
        ('dialects', 'jim', 'd͡ʒ -> ʒ'), ('dialects', 'kaf', 't͡ʃ -> k'), ('dialects', 'length', 'V -> [-long]')
)
where not exists (from rules where rule_set = 'dialects');

update statistics_settings
set reference_id = (select variety_id from varieties where variety = 'Modern Standard')
where reference_id is null;

update participants
set latitude = city.latitude, longitude = city.longitude
from (
    values
        ('Kuwait City', 29.37, 47.98), ('Doha', 25.29, 51.53), ('Damascus', 33.51, 36.29), ('Amman', 31.95, 35.93),
        ('Cairo', 30.04, 31.24), ('Alexandria', 31.20, 29.92), ('Casablanca', 33.57, -7.59), ('Fes', 34.03, -5.00)
) as city (name, latitude, longitude)
where participant = city.name and participants.latitude is null;

update varieties
set latitude = centre.latitude, longitude = centre.longitude
from (
    select variety_id, avg(latitude) as latitude, avg(longitude) as longitude from participants group by all
) as centre
where varieties.variety_id = centre.variety_id and varieties.latitude is null;

update concepts
set context = pair[2]
from unnest(?) as swadesh (pair)
where concept = pair[1] and context is null;
