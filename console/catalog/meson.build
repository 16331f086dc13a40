console_sources += files(
  'catalog.c',
  'core_file.c',
  'cores.c',
  'entry.c',
  'known_cores.c',
  'sheet.c',
  'volume.c',
  'words.c',
)
