check_suites = {
  'divide': files('divide.c'),
  'ini': files('ini.c'),
  'text': files('text.c'),
  'writing': files('writing.c'),
}
fuzz_targets = {'ini': files('fuzz_ini.c')}
