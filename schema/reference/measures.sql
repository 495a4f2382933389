-- The built-in measures. A setting that is not named keeps its default.
insert into measures (measure, method, description)
values ('cognate', 'cognate', 'Share of the speaker''s words for which the hearer has no cognate.');

insert into measures (measure, words, description)
values
    ('lexical', 'all', 'Edits from each word of the speaker to the nearest word of the hearer, per segment.'),
    ('pronunciation', 'cognates', 'Edits from each word of the speaker to its nearest cognate, per segment.');
