-- The built-in measures. A setting that is not named keeps its default.
insert into measures (measure, method, description)
values ('cognate', 'cognate', 'How often the hearer has no related word (Abunasser 2015).');

insert into measures (measure, costs, words, description)
values
    ('lexical', 'unit', 'all', 'How different the words are, related or not (Abunasser 2015).'),
    ('pronunciation', 'unit', 'cognates', 'How differently related words are pronounced (Abunasser 2015).'),
    ('features', 'features', 'cognates', 'As pronunciation, with similar sounds counting as closer.'),
    ('features_pairwise', 'features_pairwise', 'cognates', 'As features, fitted to each pair apart (Abunasser 2015).'),
    ('features_default', 'features_default', 'all', 'As lexical, with similar sounds counting as closer.');

insert into measures (measure, costs, vowels, words, description)
values
    ('acoustic', 'features', 'measured', 'cognates', 'As features, with vowels as they were measured (Abunasser 2015).'),
    ('acoustic_default', 'features_default', 'measured', 'all', 'As features_default, with vowels as they were measured.');

insert into measures (measure, costs, cost_scale, alignment, normalisation, description)
values
    ('pmi', 'pmi', 'linear', 'linguistic', 'longer',
        'Sounds that often correspond count as closer (Wieling, Prokić and Nerbonne 2009).'),
    ('almeida_braun', 'almeida_braun', 'linear', 'linguistic', 'longer',
        'Sounds are as far apart as on the IPA chart (Almeida and Braun 1986).'),
    ('heeringa', 'spectral', 'logarithmic', 'linguistic', 'none',
        'Sounds are as far apart as their spectra (Heeringa 2012).');

insert into measures (measure, costs, pairing, normalisation, description)
values
    ('gabmap_plain', 'gabmap_plain', 'gabmap', 'sum', 'Gabmap''s string edit distance, plain.'),
    ('gabmap_tokenised', 'gabmap_tokenised', 'gabmap', 'sum', 'Gabmap''s string edit distance, tokenised.');

insert into measures (measure, method, alignment, words, normalisation, averaging, description)
values
    ('surprisal', 'surprisal', 'linguistic', 'cognates', 'alignment', 'mean_of_ratios',
        'How hard the hearer''s word is to predict from the speaker''s, as in incom.py.'),
    ('conditional_entropy', 'surprisal', 'linguistic', 'cognates', 'alignment', 'ratio_of_sums',
        'How irregular the sound correspondences are, as in incom.py.');

insert into measures (measure, method, costs, normalisation, description)
values
    ('phone_frequency', 'list_frequency', 'unit', 'longer', 'How differently often the sounds occur (Heeringa 2012).'),
    ('feature_frequency', 'list_frequency', 'features_default', 'longer',
        'How differently often the features occur (Heeringa 2012).'),
    ('word_phone_frequency', 'word_frequency', 'unit', 'sum',
        'Which sounds each word has, in any order (Heeringa 2012).'),
    ('word_feature_frequency', 'word_frequency', 'features_default', 'sum',
        'Which features each word has, in any order (Heeringa 2012).');

insert into measures (measure, method, description)
values ('feature_table', 'cosine', 'How few variants of a feature table are shared (Nagy et al. 2005).');

insert into statistics_settings default values;
insert into cognate_settings default values;
insert into formant_settings default values;
