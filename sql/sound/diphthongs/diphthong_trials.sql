-- Recognition with a diphthong replaced, on participants that training left out.
-- One row per diphthong, round and candidate.
-- Phone accuracy also changes with the number of phones, so judge by words.
create or replace view diphthong_trials as
with by_participant as (
    -- The gain is how many fewer word errors there are than in round 0.
    select *, first(word_errors) over (partition by run_id, participant order by round) - word_errors as gain
    from diphthong_scores
),
accuracies as (
    select
        run_id, round,
        1 - sum(phone_errors) / sum(n_phones) as phone_accuracy,
        1 - sum(word_errors) / sum(n_words) as word_accuracy,
        sum(gain) / sum(n_words) as change,
        t_critical(count(*) - 1) * sqrt(ratio_variance(
            count(*), sum(gain) / sum(n_words), sum(n_words),
            sum(gain * gain), sum(gain * n_words), sum(n_words * n_words)
        )) as margin
    from by_participant
    group by run_id, round
)
select
    measure as diphthong,  -- The diphthong, as the dictionary writes it; all for all of them at once.
    round,  -- Number of the round; 0 is the dictionary as it is.
    candidate,
    share,  -- How often forced alignment chose it, among the round's candidates.
    phone_accuracy,  -- One less the phones replaced, left out or added, over the phones said.
    word_accuracy,  -- The same for words, of which any may follow any other.
    change,  -- Word accuracy less that of round 0.
    change - margin as ci_low,  -- Lower bound of the 95% interval of that change, paired by participant.
    change + margin as ci_high,  -- Upper bound of its 95% interval.
    basis
from diphthong_rounds
join accuracies using (run_id, round)
join fresh_runs as runs using (run_id);
