"""The statistics that rest on a measure. Each has a run of its own, and so goes stale on its own."""

from dataclasses import dataclass

from isolect.analysis.measures.measure import Measure


@dataclass(frozen=True)
class Statistic:
    """`computing/<name>.py` has its function `compute`."""

    name: str
    # Raise it whenever a change alters the statistic's numbers: its results in every study then become stale.
    version: int
    # What it reads besides all that its measure does, as rows of input_digests.
    inputs: tuple[str, ...] = ()
    only_between_varieties: bool = False
    only_of_features: bool = False

    def applies_to(self, measure: Measure, level: str) -> bool:
        if self.only_between_varieties and level != "variety":
            return False
        return not self.only_of_features or measure.method.item == "feature"


# In the order in which they are computed.
STATISTICS = {
    statistic.name: statistic
    for statistic in (
        Statistic("clusters", 1, ("settings of resampling",)),
        Statistic("reliability", 1),
        Statistic("scaling", 1),
        Statistic("information", 1, ("method clusters",), only_of_features=True),
        Statistic("rankings", 1, ("settings of the reference",)),
        Statistic("validation", 1, ("settings of permuting", "outside matrices"), only_between_varieties=True),
    )
}
