-- The analyses to show, in the order of the measures but for lexical, which sees every word and so leads.
select
    measure, level, runs.settings, isolect_version, automatic_share, method, item, reference, costs, vowels, rule_set,
    measures.description, definition,
    (measure, level) in (select (measure, level) from runs where kind = 'statistics') as has_statistics
from runs
join measures using (measure)
join measure_methods using (method)
join measure_definitions using (measure)
where kind = 'measure'
order by level desc, measure <> 'lexical', measures.rowid;
