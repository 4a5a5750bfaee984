version: 1
id: executable-stack
title: A library asks for an executable stack, which glibc 2.41 and later refuse
explains: [no-platform, stale-icd, rocm-library-missing, cpu-fallback]
sources: [https://github.com/bminor/glibc/blob/master/elf/dl-load.c]
signs:
  - rank: 83
    any:
      - '(?<library>[\w+.-]{1,60}\.so[.\d]*): cannot enable executable stack'
      - 'cannot enable executable stack'
fix:
  - say: "Later builds of ROCm and PyTorch do not ask for it. To keep this one, clear the flag (patchelf 0.18), in the folder that holds it:"
    run: find . -name {{library}} -exec patchelf --clear-execstack {} +
  - say: "Or allow it, for programs that start from this shell:"
    run: export GLIBC_TUNABLES=glibc.rtld.execstack=2
  - say: "SELinux refuses it with these words too. Its log then names execstack:"
    when: 'executable stack.{0,40}Permission denied'
    run: sudo ausearch -m avc -ts recent
