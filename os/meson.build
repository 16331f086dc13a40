os_sources = files(
  'file.c',
  'folder.c',
  'ini_file.c',
  'library.c',
  'notify.c',
  'output.c',
  'process.c',
  'spared.c',
  'thread.c',
  'uevent.c',
  'xdg.c',
)
