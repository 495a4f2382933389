-- A formant made comparable between voices. `own` is voice_of that formant, and `other` that of the other of F1 and F2.
create or replace macro normalised(method, hertz, own, other) as case method
    when 'nearey1' then hertz / exp(own['log_mean'])
    when 'nearey2' then hertz / exp((own['log_mean'] + other['log_mean']) / 2)
    when 'lobanov' then (hertz - own['mean']) / nullif(round(own['sd'], 6), 0)
end;
