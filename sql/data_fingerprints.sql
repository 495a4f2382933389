-- Checksums of the data that measures read. One row.
-- Names are left out: results hold the numbers of varieties and concepts, so renaming outdates nothing.
create or replace view data_fingerprints as
select
    concat_ws(
        ' ',
        sum(hash(elicitation_id, participant_id, concept_id, round, form, script, segments, no_word)),
        (select sum(hash(participant_id, variety_id)) from participants),
        (select sum(hash(variety_id)) from varieties),
        (select sum(hash(concept_id)) from concepts)
    ) as word_list,  -- Checksum of who said what for which concept.
    concat_ws(
        ' ', sum(hash(elicitation_id, cognate_sets)), (select sum(hash(variety, concept, word, cognate_sets)) from reviewed_cognates)
    ) as expert_judgements,  -- Checksum of the cognate judgements of files and reviews.
    concat_ws(
        ' ', sum(hash(elicitation_id)) filter (loan), (select sum(hash(variety, concept, word, loan)) from reviewed_cognates)
    ) as loans  -- Checksum of the loan flags.
from elicitations;
