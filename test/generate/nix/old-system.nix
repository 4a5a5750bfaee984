# Evaluates a generated module against the options of an early NixOS 24.05: hardware.opengl, and no hardware.amdgpu.
{ nixpkgs, module }:

let
  pkgs = import nixpkgs {
    system = "x86_64-linux";
    config = { };
    overlays = [ ];
  };
  inherit (pkgs) lib;

  anything = lib.mkOption { type = lib.types.anything; };
  list = lib.mkOption { type = lib.types.listOf lib.types.raw; };

  base = {
    options = {
      hardware = {
        opengl = {
          enable = anything;
          package = lib.mkOption { type = lib.types.package; };
          extraPackages = list;
        };
        enableRedistributableFirmware = anything;
      };
      services.other = anything;
      nixpkgs = anything;
      system = anything;
      boot = anything;
      environment = anything;
      systemd = anything;
      assertions = list;
      warnings = list;
    };
    config = {
      _module.args = { inherit pkgs; };
      boot.kernelPackages.kernel.version = "6.6.68";
    };
  };

  inherit
    (lib.evalModules {
      modules = [
        base
        module
      ];
    })
    config
    ;
in
{
  inherit (config) warnings;
  inherit (config.hardware.opengl) enable;
  drivers = map lib.getName config.hardware.opengl.extraPackages;
  failures = lib.filter (each: !each.assertion) config.assertions;
}
