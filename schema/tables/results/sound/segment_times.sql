-- Where the segments of recorded words lie; read them through phone_tokens. One row per segment, tones left out.
create table segment_times (
    elicitation_id bigint not null,
    position integer not null,  -- Place among the segments of the form, from 1.
    start double not null,  -- Where it starts, in seconds into the sound file.
    "end" double not null,  -- Where it ends.
    origin varchar not null  -- What placed it: the aligner, or a textgrid.
);
