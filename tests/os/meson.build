check_suites = {
  'file': files('file.c'),
  'folder': files('folder.c'),
  'library': files('library.c'),
  'process': files('process.c'),
}
