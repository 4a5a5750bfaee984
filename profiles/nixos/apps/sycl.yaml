version: 1
name: sycl
stacks: []
absent: it is a wrapper for a DPC++ that you mount into the image
