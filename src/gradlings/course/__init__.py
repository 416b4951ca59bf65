"""The course: its topics, its pristine stubs and where its graders are."""
