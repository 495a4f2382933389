-- An aggregate over a participant's tokens: what normalising one formant takes.
-- As in the R package vowels, a token counts by its nucleus and its glide, and without a glide by its nucleus twice.
create or replace macro voice_of(nucleus, glide) as {
    log_mean: favg(ln(nucleus) + ln(coalesce(glide, nucleus))) / 2,
    mean: favg(nucleus + coalesce(glide, nucleus)) / 2,
    sd: sqrt(greatest(
        fsum(nucleus ** 2 + coalesce(glide, nucleus) ** 2)
            - fsum(nucleus + coalesce(glide, nucleus)) ** 2 / (2 * count(nucleus)),
        0
    ) / (2 * count(nucleus) - 1))
};
