select elicitation_id, form, segments, keep_segments, coalesce(options, '{}') as options,
    coalesce(varieties.name_in_file, variety, '') as variety
from corrected_forms
left join sources using (source_id)
left join participants using (participant_id)
left join varieties using (variety_id);
