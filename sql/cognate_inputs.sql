-- What automatic cognates would be found from now. One row.
create or replace view cognate_inputs as
select
    md5(concat_ws('|', word_list, expert_judgements, threshold, seed, features)) as inputs,  -- Checksum of the word list, the experts' judgements, the settings and the phonemes.
    coalesce(detected_from <> inputs, false) as is_outdated  -- Whether the stored suggestions were made from something else.
from data_fingerprints, cognate_settings, (select sum(hash(*columns(*))) as features from phonemes);
