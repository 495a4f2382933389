-- The difference of two means, in which mere rounding error counts as 0.
create or replace macro gap_of(one, other) as
case when abs(one - other) <= 1e-13 * abs(one) then 0 else one - other end;
