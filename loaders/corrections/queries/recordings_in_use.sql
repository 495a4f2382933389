-- The path and checksum of each recording that holds a word.
select path, stamp from recordings semi join elicitations using (recording_id);
