-- The concept of each word that has a TextGrid, but in which the aligner had to place a vowel all the same.
select concept
from recorded_words
where textgrid_path is not null
    and elicitation_id in (select elicitation_id from formant_tokens where origin = 'aligner')
order by concept;
