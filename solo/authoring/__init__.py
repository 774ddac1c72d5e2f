"""Writers' tools: the warnings of `check`, walkthroughs, the schema and new adventures."""
