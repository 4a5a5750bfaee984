#!/bin/bash
# Debian 12's Nix is too old for nixpkgs. This unpacks trixie's aside with its libraries, and leaves the machine's alone.
set -euo pipefail

DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends patch

linters=/var/tmp/gpuenv-ci/nix-linters
if [ ! -x "$linters/bin/statix" ]; then
  micromamba create -y -q -p "$linters/root" -c conda-forge deadnix statix
  mkdir -p "$linters/bin"
  ln -sf "$linters/root/bin/deadnix" "$linters/root/bin/statix" "$linters/bin/"
fi

prefix=/var/tmp/gpuenv-ci/nix
[ -x "$prefix/bin/nix" ] && "$prefix/bin/nix" --version && exit 0

# shellcheck disable=SC2016 # The field is apt's to expand.
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
[ -n "$mirror" ] || { echo "apt knows no Debian mirror: run apt-get update first" >&2; exit 1; }

state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
chmod 755 "$state"
mkdir -p "$state/lists/partial" "$state/cache/archives/partial" "$state/parts"
touch "$state/status"
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" > "$state/sources.list"

# With an empty status file, apt fetches every library that Nix needs, down to glibc.
trixie_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts="$state/parts" \
    -o Dir::State::Lists="$state/lists" -o Dir::State::Status="$state/status" -o Dir::Cache="$state/cache" \
    -o Acquire::Languages=none -o Acquire::Retries=3 -o APT::Update::Post-Invoke::= -o Debug::NoLocking=true "$@"
}
trixie_apt update --error-on=any
trixie_apt install --yes --download-only --no-install-recommends nix-bin

rm -rf "$prefix"
mkdir -p "$prefix/root" "$prefix/bin"
for package in "$state"/cache/archives/*.deb; do dpkg-deb --extract "$package" "$prefix/root"; done

# Nix is one program that acts on the name that it is called by. `nix` comes last, as it marks a finished install.
libraries=$prefix/root/usr/lib/x86_64-linux-gnu
for name in nix-instantiate nix-store nix; do
  cat > "$prefix/bin/$name" <<WRAPPER
#!/bin/sh
exec $libraries/ld-linux-x86-64.so.2 --library-path $libraries:$prefix/root/usr/lib --argv0 $name $prefix/root/usr/bin/nix "\$@"
WRAPPER
  chmod 755 "$prefix/bin/$name"
done
"$prefix/bin/nix" --version
