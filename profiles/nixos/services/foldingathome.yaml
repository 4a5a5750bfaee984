version: 1
name: foldingathome
# https://github.com/FoldingAtHome/fah-client-bastet/issues/239
needs: [opencl-1.2, fp64]
# For a core that brings a loader, which would look in /etc.
variables:
  OCL_ICD_VENDORS: /run/opengl-driver/etc/OpenCL/vendors/
