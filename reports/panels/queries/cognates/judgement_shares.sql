-- Each variety's forms by who judged them, the most automatic first.

select variety, from_file, reviewed, automatic, unjudged, automatic_share
from judgement_shares
order by automatic_share desc, variety
limit 200;
