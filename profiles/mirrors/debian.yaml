# Debian's country mirrors, from https://www.debian.org/mirror/list. They are used where the host's apt names no mirror.
# These names have no certificates of their own; signatures and hashes protect what comes from them.
version: 1
# A mirror counts as answering when it gives this suite's InRelease.
suite: trixie
security: http://security.debian.org/debian-security
# After those of the user's country they are asked in this order, so the first few are spread over the world.
mirrors:
  - { country: DE, url: "http://ftp.de.debian.org/debian" }
  - { country: US, url: "http://ftp.us.debian.org/debian" }
  - { country: JP, url: "http://ftp.jp.debian.org/debian" }
  - { country: BR, url: "http://ftp.br.debian.org/debian" }
  - { country: AU, url: "http://ftp.au.debian.org/debian" }
  - { country: NL, url: "http://ftp.nl.debian.org/debian" }
  - { country: FR, url: "http://ftp.fr.debian.org/debian" }
  - { country: GB, url: "http://ftp.uk.debian.org/debian" }
  - { country: PL, url: "http://ftp.pl.debian.org/debian" }
  - { country: IT, url: "http://ftp.it.debian.org/debian" }
  - { country: ES, url: "http://ftp.es.debian.org/debian" }
  - { country: SE, url: "http://ftp.se.debian.org/debian" }
  - { country: CZ, url: "http://ftp.cz.debian.org/debian" }
  - { country: CN, url: "http://ftp.cn.debian.org/debian" }
  - { country: KR, url: "http://ftp.kr.debian.org/debian" }
  - { country: TW, url: "http://ftp.tw.debian.org/debian" }
