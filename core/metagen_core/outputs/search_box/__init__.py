"""The browser search: its terms, weights and shards."""
