-- What stands for a name or form that was removed: enough to know it again, and no more.
create or replace macro hidden_name(name) as 'removed ' || left(sha256(name), 16);
