"""Reports of odds and of simulated fights."""
