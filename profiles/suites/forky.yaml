version: 1
name: forky
packages: [apt, mawk, bubblewrap, debian-archive-keyring]
prune:
  # iconv's tables for IBM's mainframes.
  - /usr/lib/x86_64-linux-gnu/gconv/EBCDIC-*
  - /usr/lib/x86_64-linux-gnu/gconv/IBM93[03579].so
  - /usr/lib/x86_64-linux-gnu/gconv/IBM13??.so
  - /usr/share/doc/*
  - /usr/share/info/*
  - /usr/share/lintian/*
  - /usr/share/locale/*
  - /usr/share/man/*
keep:
  - /usr/share/doc/*/copyright
  # Package scripts link manual pages into these folders.
  - /usr/share/man/man[0-9]
decompressor: [dpkg, libbz2-1.0, libc6, liblzma5, libmd0, libzstd1, zlib1g]
