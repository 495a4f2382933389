-- Each table of settings has one row, which starts with the defaults.
insert into statistics_settings default values;
insert into cognate_settings default values;
insert into formant_settings default values;
