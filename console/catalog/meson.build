console_sources += files(
  'catalog.c',
  'core_file.c',
  'cores.c',
  'entry.c',
  'known_cores.c',
  'volume.c',
  'words.c',
)
