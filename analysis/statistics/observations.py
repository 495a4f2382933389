"""What each concept adds to the means around one variety, as a table for SQL."""

import numpy as np
import pyarrow as pa

from isolect.analysis.arrays import Ints
from isolect.analysis.comparing.by_concept import Contributions


def observations_around(source: Contributions, reference: int, others: Ints, names: dict[int, str]) -> pa.Table:
    """Make rows of role, lect_id, lect, item, s and n. `reference` and `others` are places among the source's."""
    contributions = source.between(np.full(len(others), reference), others)
    s, n = contributions[0::2], contributions[1::2]
    role, item, other = np.nonzero(n)
    lect_ids = source.lect_ids[others]
    return pa.table(
        {
            "role": pa.array(["speaker", "hearer"]).take(role),
            "lect_id": lect_ids[other],
            "lect": pa.array([names[lect_id] for lect_id in lect_ids.tolist()], pa.string()).take(other),
            "item": item,
            "s": s[role, item, other],
            "n": n[role, item, other],
        }
    )
