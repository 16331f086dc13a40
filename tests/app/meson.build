check_suites = {
  'config': files('config.c'),
  'delay': files('delay.c'),
  'loop': files('loop.c'),
  'outputs': files('outputs.c'),
  'pacer': files('pacer.c'),
  'pc': files('pc.c', '../audio/listen.c'),
  'save': files('save.c'),
  'workbench': files('workbench.c'),
}
fuzz_targets = {'save': files('fuzz_save.c'), 'storage': files('fuzz_storage.c')}
