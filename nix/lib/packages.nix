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
      stock = find named.attribute;
      nameOf = flag: if lib.functionArgs stock.override ? ${flag} then flag else named.formerly.${flag} or flag;
      flags = lib.mapAttrs' (flag: lib.nameValuePair (nameOf flag)) named.override;
      package = if named ? override then stock.override flags else stock;
    in
    if named ? plugins then package.withPlugins (map find named.plugins) else package;

  # Whether ROCm's maths libraries have code for the target.
  rocmCovers = target: lib.elem target (clr.localGpuTargets or clr.gpuTargets or [ ]);
}
