-- Great-circle distances between the varieties that have coordinates. One row per two varieties, both ways round.
create or replace view geographic_distances as
with places as (
    select variety_id, variety, radians(latitude) as north, radians(longitude) as east
    from varieties
    where latitude is not null and longitude is not null
)
select
    here.variety as speaker,
    there.variety as hearer,
    -- The haversine formula, with the Earth's mean radius.
    2 * 6371.0088 * asin(least(1, sqrt(
        sin((here.north - there.north) / 2) ^ 2
        + cos(here.north) * cos(there.north) * sin((here.east - there.east) / 2) ^ 2
    ))) as km,  -- The distance in kilometres.
    here.variety_id as speaker_id,
    there.variety_id as hearer_id
from places as here
join places as there on here.variety_id <> there.variety_id;
