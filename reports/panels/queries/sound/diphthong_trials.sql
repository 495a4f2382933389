-- One row per diphthong and round of trials, with its candidates and accuracies.

select
    diphthong, round, basis,
    string_agg(candidate || case when share < 1 then format(' {:.0f}%', 100 * share) else '' end, ', '
        order by share desc, candidate) as candidates,
    phone_accuracy, word_accuracy, change, ci_low, ci_high
from diphthong_trials
group by diphthong, round, basis, phone_accuracy, word_accuracy, change, ci_low, ci_high
order by diphthong = 'all', diphthong, round;
