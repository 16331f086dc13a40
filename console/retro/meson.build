if have_retro
  console_sources += files(
    'battery.c',
    'content.c',
    'controls.c',
    'host.c',
    'options.c',
    'options_file.c',
    'play.c',
    'plugin.c',
    'save_file.c',
    'save_folder.c',
    'saves.c',
    'session.c',
    'video.c',
  )
endif
