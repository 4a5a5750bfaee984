# Chooses the nixpkgs that a stack's driver comes from: the host's where that has it, else the stack's pin.
{
  pkgs,
  prefix,
  definition,
  pinnedNixpkgs,
  forcePin,
}:

let
  inherit (pkgs) lib;
  inherit (definition) driver packageSets pin;
  wanted = "${driver} from ${pin.atLeast} and below ${pin.below}";

  fetched = builtins.fetchTarball {
    url = "https://github.com/NixOS/nixpkgs/archive/${pin.revision}.tar.gz";
    sha256 = pin.narHash;
  };

  # With none of the host's settings and overlays, so that the binary cache has the result.
  pinned = import (if pinnedNixpkgs == null then fetched else pinnedNixpkgs) {
    inherit (pkgs.stdenv.hostPlatform) system;
    config = { };
    overlays = [ ];
  };

  # A package that nixpkgs has dropped is either absent or an alias that throws.
  hasDriver = set: (builtins.tryEval (set ? ${driver}.version)).value;
  suits =
    set:
    lib.versionAtLeast set.${driver}.version pin.atLeast
    && lib.versionOlder set.${driver}.version pin.below;
  candidatesIn = tree: if packageSets == [ ] then [ tree ] else map (name: tree.${name} or { }) packageSets;
  setsIn = tree: lib.filter hasDriver (candidatesIn tree);

  usesPin = pin != null && (forcePin || !lib.any suits (setsIn pkgs));
  pinRelease = if pinnedNixpkgs == null then pin.release else pinned.lib.trivial.release;

  # A driver that is built against a newer glibc than the app fails to load, often with no message.
  problem =
    if usesPin && lib.versionOlder lib.trivial.release pinRelease then
      ''
        ${prefix}: ${wanted} would come from nixpkgs ${pinRelease}, which is newer than
        this system's ${lib.trivial.release}, and apps cannot load a driver from a newer nixpkgs.
        Upgrade nixpkgs, unset ${prefix}.forcePin, or set ${prefix}.pinnedNixpkgs to an older tree.
      ''
    else if usesPin && pinnedNixpkgs != null && setsIn pinned == [ ] then
      ''
        ${prefix}.pinnedNixpkgs has no ${driver}.
        Set it to a tree of nixpkgs ${pin.release}, or leave it unset.
      ''
    else
      null;

  tree =
    if problem != null then
      throw problem
    else if usesPin then
      pinned
    else
      pkgs;

  set =
    if pin == null then
      lib.head (candidatesIn pkgs)
    else
      lib.findFirst suits (lib.head (setsIn tree)) (setsIn tree);
in
{
  inherit tree set;

  # Nothing that is built refers to the tree, so a garbage collection would have it downloaded again.
  roots =
    if !usesPin then
      [ ]
    else if pinnedNixpkgs == null then
      [ fetched ]
    else
      lib.optional (pinnedNixpkgs ? narHash) pinnedNixpkgs.outPath;

  assertions = lib.optional (problem != null) {
    assertion = false;
    message = problem;
  };

  warnings = lib.optional (problem == null && usesPin && !suits set) ''
    gpuenv: this stack needs ${wanted}, and the nixpkgs that was given in place of the pin
    has ${set.${driver}.version}. Expect it to fail; nixpkgs ${pin.release} has the right version.
  '';
}
