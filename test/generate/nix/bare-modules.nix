# Evaluates modules among stand-ins for the options that they set, which is all that `pkgs` need serve for.
{ pkgs, modules }:

let
  inherit (pkgs) lib;
  anything = lib.mkOption { type = lib.types.anything; };
  list = lib.mkOption {
    type = lib.types.listOf lib.types.raw;
    default = [ ];
  };

  base = {
    options = {
      # As in an early NixOS 24.05: hardware.opengl, and no hardware.amdgpu.
      hardware = {
        opengl = {
          enable = anything;
          package = lib.mkOption { type = lib.types.package; };
          extraPackages = list;
        };
        enableRedistributableFirmware = anything;
      };
      home = {
        packages = list;
        sessionVariables = anything;
        extraDependencies = list;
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
in
(lib.evalModules { modules = [ base ] ++ modules; }).config
