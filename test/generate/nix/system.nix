# Evaluates modules in a whole NixOS system, and reports what the tests assert on.
{
  nixpkgs,
  packages,
  modules,
}:

let
  machine =
    { lib, ... }:
    {
      nixpkgs.pkgs = packages;
      boot.loader.grub.enable = false;
      documentation.nixos.enable = false;
      fileSystems."/" = {
        device = "/dev/disk/by-label/root";
        fsType = "ext4";
      };
      system.stateVersion = lib.trivial.release;
    };

  system = import (nixpkgs + "/nixos/lib/eval-config.nix") {
    system = "x86_64-linux";
    modules = modules ++ [ machine ];
  };
  inherit (system) config pkgs;
  inherit (pkgs) lib;

  driver = config.hardware.gpuenv.package;
  inputsOf = package: map toString (package.nativeBuildInputs ++ package.buildInputs ++ package.propagatedBuildInputs);
in
{
  inherit config pkgs lib;
  inherit (system) options;
  toplevel = config.system.build.toplevel.drvPath;
  inherit (config) warnings;
  failures = map (failed: failed.message) (lib.filter (each: !each.assertion) config.assertions);
  drivers = map (package: "${lib.getName package}.${package.outputName}") config.hardware.graphics.extraPackages;
  icdScripts = map (package: "${package.pattern} ${package.buildCommand}") (
    lib.filter (package: package ? pattern) config.hardware.graphics.extraPackages
  );
  graphics = config.hardware.graphics.enable;
  patches = lib.flatten (
    lib.filter lib.isList (builtins.split "apply-patch.sh [^ -]*-([^ \n]*)" (toString (driver.postPatch or "")))
  );
  driverVersion = driver.version;
  onlyClrIsRebuilt = driver.drvPath != pkgs.rocmPackages.clr.drvPath && inputsOf driver == inputsOf pkgs.rocmPackages.clr;
  programs = map (package: package.name) config.environment.systemPackages;
  shellVariables = config.environment.variables;
  shellScript = config.system.build.setEnvironment.text;
  pam = config.environment.etc."pam/environment".text;
  service = config.environment.etc."systemd/system.conf.d/gpuenv.conf".text or "";
  smokeUnit = config.systemd.units."gpuenv-smoke.service".text or null;
  smokeScript = config.hardware.gpuenv.smoke.package.installPhase;
  tmpfiles = config.systemd.tmpfiles.rules;
  inherit (config.boot) kernelParams;
}
