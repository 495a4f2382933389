-- The probability that Student's t is farther from 0 than this, to about seven digits even far out in the tail.
-- It is the integral of (1 + t² (1 + exp(2u)) / degrees)^(−degrees / 2) · sech(u) / π over all u, taken by the
-- trapezoid rule in v, where u = 3 sinh(v), with steps of 1/15.
create or replace macro t_two_sided(t, degrees) as
least(1, list_sum(list_transform(
    range(-40, 41),
    lambda step: pow(1 + t * t * (1 + exp(6 * sinh(step / 15))) / degrees, -degrees / 2)
        * cosh(step / 15) / cosh(3 * sinh(step / 15))
)) / (5 * pi()));
