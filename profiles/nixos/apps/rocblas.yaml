version: 1
name: rocblas
stacks: [rocm]
hipRoot: [rocmPackages.rocblas]
rocmLibraries: true
absent: nixpkgs' rocBLAS suits only the stack rocm; built for gfx803, some of its kernels give wrong products
