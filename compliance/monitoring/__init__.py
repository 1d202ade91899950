"""The four monitoring thresholds over time."""
