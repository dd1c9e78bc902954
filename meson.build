project(
  'waygate',
  'c',
  version: '2.0.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')

# Fused multiply-adds would make results depend on how each call happens to be inlined.
# Loading two of a vector's coordinates at once stalls when they have just been stored singly.
add_project_arguments(
  '-D_POSIX_C_SOURCE=200809L',
  cc.get_supported_arguments(
    '-ffp-contract=off',
    '-fno-math-errno',
    '-fno-tree-slp-vectorize',
    '-Wmissing-prototypes',
    '-Wpedantic',
    '-Wshadow',
    '-Wstrict-prototypes',
  ),
  language: 'c',
)

if add_languages('cpp', native: false, required: false)
  add_project_arguments(
    meson.get_compiler('cpp').get_supported_arguments('-ffp-contract=off', '-Wshadow'),
    language: 'cpp',
  )
endif

public_include = include_directories('include')
m_dep = cc.find_library('m', required: false)
# Threads would make every WebAssembly game need shared memory.
threads_dep = host_machine.system() == 'emscripten' ? declare_dependency() : dependency('threads')
# Only cglm's inline functions are used, so its library is not linked.
cglm_dep = dependency('cglm').partial_dependency(compile_args: true, includes: true)

subdir('lib')

# A game that has waygate as a subproject wants the libraries alone, unless it says otherwise.
demos = get_option('demos').disable_auto_if(meson.is_subproject())
tests = get_option('tests').disable_auto_if(meson.is_subproject())

has_both_engines = chipmunk_dep.found() and ode_dep.found()
build_demos = demos.require(
  has_both_engines,
  error_message: 'the demos need Chipmunk2D and ODE',
).allowed()
if build_demos
  subdir('demos')
endif

tests = tests.require(
  has_both_engines and library_kind != 'shared_library',
  error_message: 'the tests need Chipmunk2D, ODE and static libraries',
)
check_dep = dependency('check', required: tests)
if check_dep.found()
  subdir('test')
endif

summary({'backends': backend_deps.keys(), 'demos': build_demos, 'tests': check_dep.found()})
