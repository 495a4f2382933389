-- Make the rule set "diphthongs" anew from the chosen replacements.
delete from rules where rule_set = 'diphthongs';

insert into rules (rule_set, step, name, rule)
select 'diphthongs', row_number() over (order by diphthong), diphthong, rule
from diphthong_replacements;
