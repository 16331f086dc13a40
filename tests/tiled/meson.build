if have['tiled'] and have['png']
  check_suites = {
    'corpus': files('../formats/expected.c', 'corpus.c'),
    'memory': files('memory.c'),
    'maps': files('maps.c', 'picture.c'),
  }
  fuzz_targets = {'map': files('fuzz.c', 'picture.c')}
endif
