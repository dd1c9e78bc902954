# Each backend that is built adds its dependency to `backend_deps`, by name.
backend_deps = {}

subdir('chipmunk')
subdir('ode')
