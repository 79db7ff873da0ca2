"""How kernels are compiled. Nothing outside this folder touches Numba's or LLVM's internals.

`compiling` has the decorators, `cache` keeps the results, `warming` gets them ready before a run,
and `obstacles` says whether any of that can work here. `records`, `views`, `members` and
`instructions` add the few types and operations that kernels are written with.
"""
