"""The learner's loop: watching for saves, hints, the debugger and starting again."""
