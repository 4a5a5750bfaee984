#!/bin/sh
# Points to `gpuenv add`. It runs as apt and apt-get, and as `advise COMMAND...` for a command that is not found.

# Prints how to get the packages that are named, or how to be rid of them.
hint() {
  verb=$1
  shift
  echo "hint:  on the host, run gpuenv $verb $*"
  if [ "$verb" = add ] && [ -z "$GPUENV_PROJECT_DIR" ]; then
    echo "       (after gpuenv init; without a project, pass --with APP, --package DEB or --pip REQUIREMENT)"
  fi
}

# Sets action and names from a package manager's arguments, with the prefix $1 before each name.
parse() {
  prefix=$1 action='' names='' skip='' is_trial=''
  shift
  for word; do
    if [ -n "$skip" ]; then
      [ "$skip" = -r ] && names="$names --from $word"
      skip=
      continue
    fi
    case $word in
      -o | -c | -t | -i | -r) skip=$word ;;
      --simulate | --just-print | --dry-run | --no-act | --recon | --print-uris | --download-only | --help) is_trial=1 ;;
      --*) ;;
      -*[sdh]*) is_trial=1 ;;
      -*) ;;
      *[!A-Za-z0-9.:+_/=-]*) names="$names '$prefix$word'" ;;
      *) if [ -n "$action" ]; then names="$names $prefix$word"; else action=$word; fi ;;
    esac
  done
  names=${names# }
}

# Fails where the action changes no package.
explain_action() {
  [ -z "$is_trial" ] || return 1
  case $action in
    install | reinstall | build-dep | satisfy) advice="add ${names:-${prefix}NAME}" ;;
    remove | purge | autoremove | uninstall) advice="remove ${names:-${prefix}NAME}" ;;
    update) advice="add NAME for a package, or gpuenv outdated for newer versions" ;;
    upgrade | dist-upgrade | full-upgrade) advice="lock --update" ;;
    *) return 1 ;;
  esac
  echo "gpuenv: this environment is built from a lock, and its packages cannot be changed for good from inside"
  hint "${advice%% *}" "${advice#* }"
}

not_found() {
  case $1 in
    sudo)
      echo "hint:  there is no root in this environment"
      shift
      while [ "${1#-}" != "$1" ]; do shift; done
      case $1 in apt | apt-get) shift && parse '' "$@" && explain_action ;; esac
      ;;
    gpuenv) echo "hint:  gpuenv runs on the host: leave this shell, or use another terminal" ;;
    pip | pip3 | uv)
      [ "$1 $2" = "uv pip" ] && shift
      shift
      parse pip: "$@"
      explain_action || hint add pip:NAME
      ;;
    cc | c++ | gcc | g++ | make | hipcc | pkg-config) hint add dev ;;
    python) if command -v python3 >/dev/null; then echo "hint:  its name here is python3"; else hint add python3; fi ;;
    *)
      while read -r alias app; do
        [ "$alias" = "$1" ] && hint add "$app" && return
      done <"${0%/*}/apps"
      case $1 in
        *[!a-z0-9.+-]*) hint add "NAME, with the package that has it" ;;
        *) hint add "$1, or add the package that has it if that has another name" ;;
      esac
      ;;
  esac
}

name=${0##*/}
if [ "$name" = advise ]; then
  not_found "$@" >&2
  exit 127
fi

parse '' "$@"
# Root in a container can install, until the container ends. So can anybody into a folder of their own, with options.
if explain_action >&2 && ! (exec 3>>/var/lib/dpkg/status) 2>/dev/null && [ -z "$APT_CONFIG" ]; then
  case " $* " in *" -o"* | *" -c"*) ;; *) exit 100 ;; esac
fi
exec "/usr/bin/$name" "$@"
