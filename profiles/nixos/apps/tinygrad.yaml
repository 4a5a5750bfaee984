version: 1
name: tinygrad
python: [numpy, tinygrad]
# Too common a name for a whole system.
omitVariables: [DEV]
advice: run it with DEV=CL, or tinygrad may try its own AMD driver before OpenCL
