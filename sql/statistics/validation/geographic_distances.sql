-- Great-circle distances between the varieties that have coordinates. One row per two varieties, both ways round.
create or replace view geographic_distances as
with places as (
    select variety_id, variety, radians(latitude) as north, radians(longitude) as east
    from varieties
    where latitude is not null and longitude is not null
)
select
    one.variety as speaker,
    other.variety as hearer,
    2 * 6371.0088 * asin(least(1, sqrt(
        sin((one.north - other.north) / 2) ^ 2 + cos(one.north) * cos(other.north) * sin((one.east - other.east) / 2) ^ 2
    ))) as km,  -- The distance in kilometres.
    one.variety_id as speaker_id,
    other.variety_id as hearer_id
from places as one
join places as other on one.variety_id <> other.variety_id;
