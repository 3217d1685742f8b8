"""Plans what a run changes, carries the plan out, and reports on it."""
