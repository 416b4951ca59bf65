"""One pytest suite for each topic. `docs/adding-a-topic.md` explains how they are written."""
