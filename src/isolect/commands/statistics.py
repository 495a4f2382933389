"""Test and summarise the measures: reliability, clusters, scaling, validation and rankings.

The results are views in the study, and sections of the report. The choices are remembered.

Example:
  isolect statistics study.duckdb --measure lexical --reference "Modern Standard" --clusters 3
"""

from argparse import ArgumentParser, Namespace

import isolect
from isolect.commands.arguments import add_analysis, add_study


def add_arguments(parser: ArgumentParser) -> None:
    add_study(parser)
    add_analysis(parser)
    parser.add_argument("--reference", metavar="VARIETY", help="the variety to rank the others from")
    parser.add_argument("--linkage", metavar="NAME", help="the clustering to show: ward, complete, upgma or wpgma")
    parser.add_argument("--clusters", type=int, metavar="K", help="how many to show (default: the best silhouette)")
    parser.add_argument("--resamples", type=int, metavar="N", help="for the support of clusters (default: 100)")
    parser.add_argument("--permutations", type=int, metavar="N", help="for Mantel's test (default: 999)")


def run(arguments: Namespace) -> None:
    summary = isolect.Study(arguments.study).statistics(
        arguments.measure,
        arguments.level,
        reference=arguments.reference,
        linkage=arguments.linkage,
        clusters=arguments.clusters,
        resamples=arguments.resamples,
        permutations=arguments.permutations,
    )
    print(summary)
