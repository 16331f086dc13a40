check_suites = {
  'file': files('file.c'),
  'loop': files('loop.c'),
  'pacer': files('pacer.c'),
  'save': files('save.c'),
}
if have['ini']
  check_suites += {'config': files('config.c')}
endif
fuzz_targets = {'save': files('fuzz_save.c'), 'storage': files('fuzz_storage.c')}
