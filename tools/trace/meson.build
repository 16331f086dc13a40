tool_sources += files('replay.c', 'trace.c')
