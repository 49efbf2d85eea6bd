"""Makes pytest and unittest report each test to donewhen."""
