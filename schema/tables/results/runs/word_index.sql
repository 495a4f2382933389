-- A large word list as numbered arrays, made when it is loaded so that analyses start at once. At most one row.
-- It is only a shortcut: it is ignored after an edit, and may be deleted.
create table word_index (
    fingerprint varchar not null,  -- Checksum of the words that it was made from, with the version of isolect.
    arrays blob not null using compression uncompressed  -- The arrays, as an Arrow stream.
);
