# shellcheck shell=sh disable=SC2154 # install.sh sets $inputs.
# What install.sh needs in a Containerfile: $inputs/packages.txt lists the packages, and the engine keeps the layer.
export DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8
work=/gpuenv/work

begin_step() { mkdir -p $work "$inputs/files"; }

install_packages() { sh /gpuenv/scripts/add-packages.sh "$inputs/packages.txt"; }

end_step() { rm -r $work; }
