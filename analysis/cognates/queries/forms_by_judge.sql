-- How many forms have each kind of cognate judgement: file, review, automatic or nobody.
select coalesce(judged_by, 'nobody') as judge, count(*) as n_forms
from judged_forms
group by judge;
