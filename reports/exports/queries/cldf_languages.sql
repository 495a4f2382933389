-- The varieties as CLDF's LanguageTable, whose longitudes lie between -180 and 180.
select
    variety_id as ID, variety as Name, round(latitude, 7)::varchar as Latitude,
    round((longitude + 540) % 360 - 180, 7)::varchar as Longitude
from varieties
order by variety_id;
