tool_sources += files('displays.c', 'doctor.c', 'inputs.c', 'sound.c')
