sources = ['edits.c', 'lane.c', 'main.c', 'ordinary.c', 'peer_chipmunk.c', 'peer_plain.c', 'platforms.c', 'races.c', 'tables.c']
peers = []
if 'box2d' in backend_deps
  sources += 'peer_box2d.cpp'
  peers += box2d_dep
endif
executable('bench', sources, c_args: backend_flags, dependencies: [allocations_dep, peers])
