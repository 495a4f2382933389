select trim(upper(word), '.'), phones from pronunciations order by 1, variant, phones;
