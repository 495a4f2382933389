"""The long tests of the statistics."""

import duckdb
import pytest

from isolect import IsolectError


def test_moving_a_variety_outdates_the_statistics_alone(demo):
    with duckdb.connect(demo.path) as connection:
        connection.execute("update varieties set latitude = 10 where variety = 'Gulf'")
    assert demo.sql("select distinct kind from stale_results").rows() == [("statistics",)]
    assert demo.sql("from asymmetry").height
    with pytest.raises(IsolectError, match="out of date"):
        demo.sql("from validation")
    demo.analyze()
    assert demo.sql("from validation").height
