# ./dev cross runs these on every platform.
executable('play', 'play.c', dependencies: all_backends)
executable('files', 'files.c', dependencies: test_dep)
