-- Each diphthong's chosen replacement, with the six candidates that it was most often heard as.

select
    diphthong, replacement, basis, rule,
    (
        select string_agg(format('{} {:.0f}%', candidate, 100 * share), ', ' order by rank)
        from diphthong_suggestions as heard where heard.diphthong = chosen.diphthong and rank <= 6
    ) as most_often_heard_as
from diphthong_replacements as chosen
order by diphthong;
