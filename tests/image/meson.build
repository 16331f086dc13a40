volume_source = files('../../init/volume.c')
check_suites = {'volume': files('volume.c') + volume_source}
fuzz_targets = {
  'elf': files('fuzz_elf.c', '../../console/elf_file.c'),
  'packages': files('fuzz_packages.c', '../../console/image/package_list.c'),
  'volume': files('fuzz_volume.c') + volume_source,
}

executable('tally', 'tally.c', dependencies: kmsvga_dep, build_by_default: false)
executable(
  'tally-shared',
  'tally.c',
  include_directories: public_include,
  link_with: libkmsvga.get_shared_lib(),
  build_by_default: false,
)
executable('ask', 'ask.c', build_by_default: false)

if is_variable('image_init') and not meson.is_cross_build()
  test('command', find_program('command.py'), args: [kmsvga], suite: 'image', timeout: 300)
endif
