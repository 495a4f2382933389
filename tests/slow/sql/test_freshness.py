"""The long tests of refusing stale results."""

import duckdb
import pytest
from support.other_programs import edit

NOT_RESULTS = {"stale_results", "no_stale_results", "run_lects", "measure_definitions", "measure_list_sizes"}


def test_every_view_of_results_refuses_a_stale_measure_and_shows_the_others(demo):
    views = demo.sql(
        "select table_name from duckdb_columns() semi join duckdb_views() on view_name = table_name "
        "where column_name = 'measure'"
    )
    views = set(views["table_name"]) - NOT_RESULTS
    with duckdb.connect(demo.path) as connection:
        counts = {
            view: dict(connection.sql(f"select measure, count(*) from {view} group by 1").fetchall()) for view in views
        }
        connection.execute("update measures set seed = 2 where measure in ('features', 'levelled')")
        for view in views:
            fresh = connection.sql(f"from {view} where measure = 'lexical'").fetchall()
            assert len(fresh) == counts[view].get("lexical", 0), view
            if counts[view].keys() & {"features", "levelled"}:
                with pytest.raises(duckdb.Error, match="out of date: the settings changed"):
                    connection.sql(f"from {view}").fetchall()


def test_new_measures_and_settings_reach_a_study_and_outdate_nothing(study):
    study.analyze("lexical")
    edit(
        study,
        """delete from measures where measure in ('pmi', 'heeringa'); alter table measures drop column leave_out;
        update study_info set value = replace(value, ' pmi', '') where key = 'built_in_measures';
        update study_info set value = 'older' where key = 'views_digest'""",
    )
    assert study.sql("select measure, leave_out from measures where measure in ('pmi', 'heeringa')").rows() == [
        ("pmi", True)
    ]
    assert study.sql("from stale_results").is_empty()
