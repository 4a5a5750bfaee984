version: 1
name: boinc
aliases: [boinc-client]
summary: Volunteer computing; the client and boinccmd
needs: [opencl-1.1]
# The package asks for systemd unless it gets these two of its tools.
packages: [systemd-standalone-sysusers, systemd-standalone-tmpfiles, boinc-client]
compile:
  - name: boinc-task
    tools: [gcc, libc6-dev, ocl-icd-opencl-dev]
    assets: [apps/boinc/count-primes.c]
    script: |
      mkdir -p "$OUT/usr/local/lib/gpuenv/boinc"
      gcc -O1 -s -o "$OUT/usr/local/lib/gpuenv/boinc/count-primes" "$ASSETS/apps/boinc/count-primes.c" -lOpenCL
files:
  - { asset: apps/writable-folders.sh, path: /usr/local/lib/gpuenv/writable-folders.sh }
  - { asset: apps/boinc/wrapper.sh, path: /usr/local/bin/boinc, executable: true }
  - { asset: apps/boinc/wrapper.sh, path: /usr/local/bin/boinccmd, executable: true }
  - { asset: apps/checking.sh, path: /usr/local/lib/gpuenv/checking.sh }
  - { asset: apps/boinc/check.sh, path: /usr/local/lib/gpuenv/boinc/check.sh }
checks:
  - run: sh /usr/local/lib/gpuenv/boinc/check.sh compute
    simulated: sh /usr/local/lib/gpuenv/boinc/check.sh list
