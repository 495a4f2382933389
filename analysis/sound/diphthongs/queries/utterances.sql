-- Each utterance with its words in capitals. Marks for silence and noise are no words.
-- They come in an order that the order of loading cannot change.
select
    participant, path, start, "end",
    list_filter(
        regexp_extract_all(upper(transcript), '[^\s.,;:!?"“”]+'),
        lambda word: not regexp_matches(word, '^(<.*>|\+\+.*|\[.*\]|\{.*\})$')
    ) as words
from utterances
order by participant, words, audio, start;
