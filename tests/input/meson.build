input_devices = files('devices.c')
cabinet = files('cabinet.c') + input_devices

check_suites = {
  'pads': files('pads.c') + cabinet,
  'analogue': files('analogue.c') + cabinet,
  'keys': files('keys.c') + cabinet,
  'rules': files('rules.c') + cabinet,
  'corpus': files('corpus.c') + cabinet,
  'interview': files('interview.c', '../../console/ui/interview.c') + cabinet,
  'replay': files('replay.c'),
}
fuzz_targets = {
  'replay': files('fuzz_replay.c'),
  'controller-db': files('fuzz_controller_db.c') + input_devices,
  'input-rules': files('fuzz_rules.c'),
}

executable('fake-device', 'fake_device.c', input_devices, dependencies: internal_dep)
executable('echo-pad', 'echo_pad.c', dependencies: internal_dep)
