-- Lets one function take IPA text or a list of segments: a list is marked as already segmented.
create or replace temp macro ipa_text(word) as
case
    when typeof(word) like '%]' then chr(31) || array_to_string(word::varchar[], ' ')
    else word::varchar
end;
