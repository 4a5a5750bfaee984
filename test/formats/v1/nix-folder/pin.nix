# Written by `gpuenv generate`: chooses the nixpkgs that the driver comes from.
# NixOS 26.05 moved to ROCm 7, which rejects the card in ROCr, where the patch does not reach.
{
  pkgs,
  pinnedNixpkgs,
  forcePin,
}:

let
  inherit (pkgs) lib;

  release = "25.11";
  atLeast = "6";
  below = "7";
  driver = "clr";
  wanted = "${driver} from ${atLeast} and below ${below}";

  fetched = builtins.fetchTarball {
    url = "https://github.com/NixOS/nixpkgs/archive/b6018f87da91d19d0ab4cf979885689b469cdd41.tar.gz";
    sha256 = "sha256-twXPFqFsrrY5r28Zh7Homgcp2gUMBgQ6WDS98Q/3xFI=";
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
    lib.versionAtLeast set.${driver}.version atLeast && lib.versionOlder set.${driver}.version below;
  setsIn = tree: lib.filter hasDriver (map (name: tree.${name} or { }) [ "rocmPackages" ]);

  usesPin = forcePin || !lib.any suits (setsIn pkgs);
  pinRelease = if pinnedNixpkgs == null then release else pinned.lib.trivial.release;

  # A driver that is built against a newer glibc than the app fails to load, often with no message.
  problem =
    if usesPin && lib.versionOlder lib.trivial.release pinRelease then
      ''
        hardware.gpuenv: ${wanted} would come from nixpkgs ${pinRelease}, which is newer than
        this system's ${lib.trivial.release}, and apps cannot load a driver from a newer nixpkgs.
        Upgrade NixOS, unset hardware.gpuenv.forcePin, or set hardware.gpuenv.pinnedNixpkgs to an older tree.
      ''
    else if usesPin && pinnedNixpkgs != null && setsIn pinned == [ ] then
      ''
        hardware.gpuenv.pinnedNixpkgs has no ${driver}.
        Set it to a tree of nixpkgs ${release}, or leave it unset.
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

  set = lib.findFirst suits (lib.head (setsIn tree)) (setsIn tree);
in
{
  inherit tree set;

  assertions = lib.optional (problem != null) {
    assertion = false;
    message = problem;
  };

  warnings = lib.optional (problem == null && !suits set) ''
    gpuenv: this stack needs ${wanted}, and the nixpkgs that was given in place of the pin
    has ${set.${driver}.version}. Expect it to fail; nixpkgs ${release} has the right version.
  '';
}
