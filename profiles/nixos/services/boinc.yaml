version: 1
name: boinc
needs: [opencl-1.1]
# The client and the projects' apps run in a root of their own, which has no loader.
packageLists:
  extraEnvPackages: [ocl-icd]
# For an app that brings a loader, which would look in /etc.
variables:
  OCL_ICD_VENDORS: /run/opengl-driver/etc/OpenCL/vendors/
