if have['tiled'] and have['png']
  check_suites = {
    'corpus': files('../formats/expected.c', 'corpus.c'),
    'memory': files('memory.c'),
  }
  foreach name : ['colors', 'layers', 'objects', 'reading']
    check_suites += {name: files(name + '.c', 'fixture.c', 'picture.c')}
  endforeach
  fuzz_targets = {'map': files('fuzz.c', 'picture.c')}
endif
