"""A thin module for each command; the only place that wires parts together."""
