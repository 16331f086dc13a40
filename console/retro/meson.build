if have_retro
  console_sources += files(
    'battery.c',
    'content.c',
    'controls.c',
    'fingerprint.c',
    'host.c',
    'options.c',
    'options_file.c',
    'play.c',
    'plugin.c',
    'save_exchange.c',
    'save_file.c',
    'save_folder.c',
    'saves.c',
    'session.c',
    'states.c',
    'video.c',
  )
endif
