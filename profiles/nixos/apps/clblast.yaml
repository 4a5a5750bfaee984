version: 1
name: clblast
packages:
  - attribute: clblast
