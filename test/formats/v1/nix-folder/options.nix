# Written by `gpuenv generate`. Set these options in your own configuration, and leave this file as it is.
{ lib, ... }:

let
  inherit (lib) mkEnableOption mkOption types;
in
{
  options.hardware.gpuenv = {
    enable = mkEnableOption "compute on this AMD GPU" // {
      default = true;
    };

    package = mkOption {
      type = types.package;
      readOnly = true;
      description = "The driver, with its patches, for use in other packages.";
    };

    variables = mkOption {
      type = types.attrsOf (types.nullOr types.str);
      default = { };
      example.RUSTICL_FEATURES = "fp64";
      description = ''
        Variables for shells, graphical sessions and services. Nothing in a value is expanded.
        The card's own are defaults here, and `null` removes one.
      '';
    };

    kernelParams = mkOption {
      type = types.listOf types.str;
      description = "Kernel parameters for the card. The generation's own are the default.";
    };

    apps = mkOption {
      type = types.listOf types.package;
      description = "Apps to install. Those that were named with `--with` are the default.";
    };

    pinnedNixpkgs = mkOption {
      type = types.nullOr types.path;
      default = null;
      example = lib.literalExpression "inputs.nixpkgs-old";
      description = ''
        A nixpkgs tree to use in place of the pinned one, which is otherwise downloaded.
        It is read only for a stack with a pin, and only where the pin would be.
      '';
    };

    forcePin = mkOption {
      type = types.bool;
      default = false;
      description = "Whether a stack with a pin uses it even where this system's nixpkgs has the driver.";
    };

    smoke = {
      enable = mkEnableOption "the {command}`gpuenv-smoke` command" // {
        default = true;
      };

      atBoot = mkEnableOption "a unit that runs {command}`gpuenv-smoke` at boot";

      package = mkOption {
        type = types.package;
        description = "The smoke program, set up for this card.";
      };
    };
  };
}
