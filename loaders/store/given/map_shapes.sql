select * exclude (is_gone) from rows_in_force('source_shapes')
