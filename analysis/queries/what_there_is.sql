select
    exists (from recordings) or exists (from formant_rows) or exists (from utterances) as has_sound,
    greatest(
        (select count(distinct lect_id) from responses where level = $level),
        (select count(distinct variety_id) from feature_values)
    ) as n_lists;
