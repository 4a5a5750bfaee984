# What a configuration can set: under hardware.gpuenv on NixOS, and programs.gpuenv in Home Manager.
{ lib, cfg }:

let
  inherit (lib) mkEnableOption mkOption types;
  onByDefault = what: mkEnableOption what // { default = true; };
  inherit (import ./app-builds.nix { inherit lib; }) choiceFor knownTo;

  profileType = lib.mkOptionType {
    name = "gpuenv profile";
    merge =
      location: definitions:
      if lib.all (each: each.value == (lib.head definitions).value) definitions then
        (lib.head definitions).value
      else
        throw "Two of gpuenv's modules set ${lib.showOption (lib.init location)}. One serves all cards of a generation: import only one.";
  };

  card =
    { config, ... }:
    let
      inherit (config.profile.card) stacks;
      known = knownTo cfg.cards;
      chosen = choiceFor config.profile (lib.concatMap (name: lib.optional (known ? ${name}) known.${name}) cfg.withApps);
      hasHip = lib.any (name: stacks ? ${name}.withHip) config.stacks;
      # The overlay's libraries are built for the target that the card runs as with HIP.
      overlayNeedsHip = cfg.rocmOverlay or false;
    in
    {
      options = {
        profile = mkOption {
          type = profileType;
          internal = true;
        };

        stacks = mkOption {
          type = types.nonEmptyListOf types.str;
          default = if cfg.stacks == null then chosen.stacks else cfg.stacks;
          defaultText = "the option of the same name for all cards, else gpuenv's choice";
          description = "This generation's stacks.";
        };

        hip = mkOption {
          type = types.bool;
          default = if cfg.hip == null then hasHip && (chosen.hip || overlayNeedsHip) else cfg.hip;
          defaultText = "the option of the same name for all cards, else gpuenv's choice";
          description = "Whether this generation has HIP.";
        };
      };
    };

  shared = {
    enable = onByDefault "compute on this AMD GPU";

    cards = mkOption {
      type = types.attrsOf (types.submodule card);
      example.gfx803.stacks = [ "rocm-polaris" ];
      description = "Choices for one generation. Each imported module adds its own.";
    };

    stacks = mkOption {
      type = types.nullOr (types.nonEmptyListOf types.str);
      default = null;
      example = [
        "rocm-polaris"
        "vulkan"
      ];
      description = "The stacks of all cards, in place of gpuenv's choice.";
    };

    hip = mkOption {
      type = types.nullOr types.bool;
      default = null;
      description = "Whether to install HIP for all cards, in place of gpuenv's choice. It needs a ROCm stack.";
    };

    package = mkOption {
      type = types.package;
      readOnly = true;
      description = "The first stack's driver, with its patches, for use in other packages.";
    };

    variables = mkOption {
      type = types.attrsOf (types.nullOr types.str);
      default = { };
      example.RUSTICL_FEATURES = "fp64";
      description = ''
        Variables for programs that use the card. Nothing in a value is expanded.
        The card's own are defaults here, and `null` removes one.
      '';
    };

    withApps = mkOption {
      type = types.listOf types.str;
      default = lib.unique (lib.concatMap (each: each.profile.card.chosen.apps) (lib.attrValues cfg.cards));
      defaultText = "those that were named with `--with`";
      example = [
        "llama.cpp"
        "darktable"
      ];
      description = ''
        Apps to install in the build that suits the cards, by gpuenv's names for them.
        Vulkan or HIP is turned on for an app that needs it, unless `stacks` or `hip` is set.
      '';
    };

    apps = mkOption {
      type = types.listOf types.package;
      description = "Apps to install. The packages of `withApps` are the default.";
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
      enable = onByDefault "the {command}`gpuenv-smoke` command";

      package = mkOption {
        type = types.package;
        description = "The smoke program, set up for these cards.";
      };
    };
  };
in
{
  nixos = shared // {
    smoke = shared.smoke // {
      atBoot = mkEnableOption "a unit that runs {command}`gpuenv-smoke` at boot";
    };

    kernelParams = mkOption {
      type = types.listOf types.str;
      description = "Kernel parameters for the card. The generation's own are the default.";
    };

    configureServices = onByDefault "the package, variables, groups and devices of services that use the card";

    rocmOverlay = mkEnableOption "an overlay that builds `rocmPackages` for these cards' targets";
  };

  home = shared // {
    sessionWide = mkEnableOption ''
      the drivers' variables in the whole session. The distribution's own programs then get
      drivers from Nix, which they may fail to load
    '';
  };
}
