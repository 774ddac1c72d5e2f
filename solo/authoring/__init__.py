"""The writer's tools: check, the deep check, walkthroughs, the proof copy, new and import."""
