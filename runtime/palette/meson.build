runtime_sources += files('default.c', 'match.c', 'matcher.c', 'modes.c', 'palette.c')
