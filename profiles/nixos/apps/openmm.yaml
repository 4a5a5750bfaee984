version: 1
name: openmm
python: [numpy, openmm]
