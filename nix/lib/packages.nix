# Finds the packages that the profiles name.
{ pkgs }:

let
  inherit (pkgs) lib;
  pathOf = { attribute, ... }: lib.splitString "." attribute;
  inherit (pkgs.rocmPackages) clr;
in
{
  # A package that nixpkgs has dropped is either absent or an alias that throws.
  has = named: (builtins.tryEval (lib.isDerivation (lib.attrByPath (pathOf named) null pkgs))).value;

  get =
    named:
    let
      find = attribute: lib.getAttrFromPath (pathOf { inherit attribute; }) pkgs;
      package = if named ? override then (find named.attribute).override named.override else find named.attribute;
    in
    if named ? plugins then package.withPlugins (map find named.plugins) else package;

  # Whether ROCm's maths libraries have code for the target.
  rocmCovers = target: lib.elem target (clr.localGpuTargets or clr.gpuTargets or [ ]);
}
