"""Times the fast path, a streaming floor and the peers. docs/performance.md has the method."""
