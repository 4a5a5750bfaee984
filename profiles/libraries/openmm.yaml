version: 1
name: openmm
cautions:
  - package: libopenmm8.1
    stacks: [rusticl]
    warning: Debian 13's OpenMM gives wrong numbers on rusticl; --with openmm has a release that is right
