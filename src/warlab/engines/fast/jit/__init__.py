"""How kernels are compiled. Nothing outside this folder touches Numba's or LLVM's internals."""
