-- How well the fitted costs tell cognates from other words. One row per measure, level and fit.
-- Judge a fit by held_out_separation: separation itself flatters, the more so the shorter the list.
create or replace view feature_fits as
select
    runs.measure,
    runs.level,
    a.lect as a,  -- One variety or participant of the pair that was fitted; NULL for a fit to the whole study.
    b.lect as b,  -- The other of the pair.
    run_fits.* exclude (run_id, a_id, b_id)
from run_fits
join fresh_runs as runs using (run_id)
left join lects as a on a.level = runs.level and a.lect_id = a_id
left join lects as b on b.level = runs.level and b.lect_id = b_id;
