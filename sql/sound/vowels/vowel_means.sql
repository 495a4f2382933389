-- Each participant's vowels, over the tokens that cleaning kept. One row per participant and vowel.
create or replace view vowel_means as
select
    variety,
    participant,
    category as vowel,  -- The vowel, without its tone marks.
    count(*) as n_tokens,  -- Number of tokens kept.
    favg(f1) as f1,  -- Mean F1 in Hz.
    favg(f2) as f2,  -- Mean F2 in Hz.
    stddev_samp(f1) as f1_sd,  -- Standard deviation of F1.
    stddev_samp(f2) as f2_sd,  -- Standard deviation of F2.
    favg(normalised_f1) as normalised_f1,  -- Mean normalised F1.
    favg(normalised_f2) as normalised_f2  -- Mean normalised F2.
from vowel_tokens
where status = 'kept'
group by variety, participant, category;
