foreach name : ['choice', 'mixer', 'score', 'source', 'stream', 'threads', 'tone', 'voc', 'wav']
  check_suites += {name: files(name + '.c', 'listen.c')}
endforeach
if have['sndfile'] and have['xmp']
  check_suites += {'trackers': files('trackers.c', 'listen.c')}
  # It writes its own files with libsndfile.
  program = executable('audio-files', 'files.c', 'listen.c', dependencies: [test_support, sndfile])
  test('files', program, suite: 'audio', timeout: 300)
endif
# These take long on an emulated CPU. There, `stream` pins the resampler, and app's `pc` the OPL.
if not meson.is_cross_build()
  check_suites += {'resampler': files('resampler.c', 'listen.c')}
  check_suites += have['adplug'] ? {'fm': files('fm.c', 'listen.c')} : {}
endif
if have['alsa']
  check_suites += {'output': files('output.c')}
endif
fuzz_targets = {'fm': files('fuzz_fm.c'), 'score': files('fuzz_score.c'), 'sound': files('fuzz_sound.c')}

executable('audio-cost', 'cost.c', dependencies: internal_dep)
executable('audio-player', 'player.c', dependencies: kmsvga_dep)
