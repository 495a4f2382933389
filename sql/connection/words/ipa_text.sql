-- A word as text, whether it is given as IPA text or as a list of segments, so that one function can take either.
-- A list gets chr(31) in front, which marks it as already segmented.
create or replace temp macro ipa_text(word) as
case
    when typeof(word) like '%]' then chr(31) || array_to_string(word::varchar[], ' ')
    else word::varchar
end;
