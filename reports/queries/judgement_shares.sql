select variety, from_file, reviewed, automatic, unjudged, automatic_share
from judgement_shares
order by automatic_share desc, variety
limit 200;
