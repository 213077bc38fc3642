# The kernels, built once per instruction set.
