# An overlay that builds rocmPackages for the cards' targets and no others, on the stack's own HIP runtime.
{
  prefix,
  cards,
  pinnedNixpkgs ? null,
  forcePin ? false,
}:

_: prev:

let
  inherit (prev) lib;

  setup = import ./setup.nix {
    inherit prefix pinnedNixpkgs forcePin;
    pkgs = prev;
    cards = lib.mapAttrs (_: each: each // { hip = true; }) cards;
  };
  stack = lib.head setup.hipStacks;

  targets = lib.unique (map (use: use.target) (lib.filter (use: use.hip) setup.uses));

  forTargets =
    _: old:
    lib.mapAttrs (name: fault: lib.warn "${prefix}: ${name}: ${fault}" old.${name}) stack.faulty
    // {
      clr = (stack.withPatches (old.clr.override { localGpuTargets = targets; })).overrideAttrs (attrs: {
        passthru = attrs.passthru // {
          # Some packages read only this list.
          gpuTargets = targets;
          gpuenvOrigin = { inherit (stack) tree roots; };
        };
      });
    };
in
{
  rocmPackages =
    if setup.hipStacks == [ ] then
      throw ''
        ${prefix}: the overlay of rocmPackages needs a ROCm stack, and no card has one.
        Choose one in ${prefix}.stacks, or leave the overlay out.
      ''
    else if !(stack.set ? overrideScope && lib.functionArgs stack.set.clr.override ? localGpuTargets) then
      throw ''
        ${prefix}: nixpkgs cannot build ROCm ${stack.driver.version} for chosen targets; that came with NixOS 25.05.
        Leave the overlay out, or use a stack with ROCm 6.3 or later.
      ''
    else
      stack.set // stack.set.overrideScope forTargets;
}
