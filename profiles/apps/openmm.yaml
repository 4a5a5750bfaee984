version: 1
name: openmm
summary: Molecular dynamics
needs: [opencl-1.2]
packages: [python3-numpy]
# Debian 13's 8.1.2 gives wrong numbers on rusticl.
pip: ["openmm>=8.6.1,<9"]
files:
  - { asset: apps/checking.py, path: /usr/local/lib/gpuenv/openmm/checking.py }
  - { asset: apps/openmm/check.py, path: /usr/local/lib/gpuenv/openmm/check.py }
checks:
  - run: python3 /usr/local/lib/gpuenv/openmm/check.py compare
    simulated: python3 /usr/local/lib/gpuenv/openmm/check.py compile
