check_suites = {
  'file': files('file.c'),
  'library': files('library.c'),
  'process': files('process.c'),
}
