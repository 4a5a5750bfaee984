version: 1
name: pytorch
stacks: [rocm]
# nixpkgs builds torch without RDNA 1.
families: [gfx9, cdna, gfx10.3, gfx11, gfx12]
python: [numpy, torchWithRocm]
rocmLibraries: true
absent: nixpkgs has no torchvulkan, and its torchWithRocm needs the stack rocm, on Vega, Instinct or from RDNA 2 on
# Only torchvulkan needs it.
omitVariables: [TORCH_COMPILE_DISABLE]
