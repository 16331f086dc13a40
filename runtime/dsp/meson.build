runtime_sources += files('color_words.c', 'cpu.c')

kernel_templates = files(
  'blit_pieces_tmpl.c',
  'blit_recolor_tmpl.c',
  'blit_spin_tmpl.c',
  'blit_stencil_tmpl.c',
  'blit_stretch_tmpl.c',
  'blit_text_tmpl.c',
  'blit_tmpl.c',
  'blit_turn_tmpl.c',
  'color_tmpl.c',
  'sound_tmpl.c',
  'planar_tmpl.c',
  'tile_tmpl.c',
)

# Without -fno-tree-vectorize the portable tier would be SSE2 or NEON on 64-bit CPUs, and would say
# nothing about the boards that need it.
tier_flags = {'portable': ['-fno-tree-vectorize']}
if host_machine.cpu_family() in ['x86', 'x86_64']
  tier_flags += {
    'ssse3': ['-mssse3'],
    # On an EPYC, a short loop that straddles two cache lines takes up to a tenth longer.
    'avx2': ['-mavx2', '-mbmi2', '-falign-loops=64'],
    'avx512': ['-mavx512bw', '-mavx512vl', '-mavx512vbmi', '-mbmi2'],
  }
elif host_machine.cpu_family() == 'aarch64'
  tier_flags += {'neon': []}
elif host_machine.cpu_family() == 'arm'
  soft_float = cc.get_define('__ARM_PCS_VFP') == ''
  tier_flags += {'neon': ['-march=armv7-a', '-mfpu=neon'] + (soft_float ? ['-mfloat-abi=softfp'] : [])}
endif

sanitized = get_option('b_sanitize') == 'none' ? [] : ['-DKV_SANITIZED']
asserts = get_option('asserts') or get_option('buildtype') == 'debug' ? [] : ['-DNDEBUG']
kernel_objects = []
foreach tier, flags : tier_flags
  kernel_objects += static_library(
    'kernels-' + tier,
    kernel_templates,
    c_args: flags + sanitized + asserts + ['-fopenmp-simd', '-DKV_TIER=' + tier, '-DKV_TIER_' + tier.to_upper()],
    kwargs: library_options,
  ).extract_all_objects(recursive: false)
endforeach
