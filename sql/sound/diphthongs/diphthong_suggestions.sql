-- What forced alignment chose where a diphthong was, from every vowel, glide and pair of them.
-- One row per diphthong and candidate.
create or replace view diphthong_suggestions as
select
    measure as diphthong,  -- The diphthong, as the dictionary writes it; all for all of them at once.
    row_number() over (partition by run_id order by n_chosen desc, candidate) as rank,  -- 1 was chosen most.
    candidate,
    n_chosen,
    n_chosen / sum(n_chosen) over (partition by run_id) as share  -- Its share of the diphthong's tokens.
from diphthong_votes
join fresh_runs as runs using (run_id);
