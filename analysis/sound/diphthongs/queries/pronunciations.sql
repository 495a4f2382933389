-- The pronouncing dictionary, with its words in capitals and without full stops, as utterances.sql gives them.
select trim(upper(word), '.'), phones from pronunciations order by 1, variant, phones;
