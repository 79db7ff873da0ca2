# The games whose kernels the lab compiles as it starts, the likeliest first. Each stands for all
# the games that use the same kernel, and costs next to nothing if that is compiled already.
- classic
- pickup=shuffled
- steal=J
- players=3
- players=3+steal=J
