-- True, or an error if some recorded words have been measured, but not all as they now stand.
create or replace macro require_measured() as
case
    when getvariable('isolect_checked') is null
        and exists (from main.measured_words) and exists (from main.recorded_words where not is_measured)
    then error('Recorded words are new, or changed since they were measured. '
        || 'Run `isolect formants STUDY` or `isolect analyze STUDY` first.')
    else true
end;
