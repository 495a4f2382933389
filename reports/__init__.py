"""What leaves a study: the report, exports and printed results. Reads views; computes no statistic."""
