# The NixOS module for one card. However many are imported, all that they share is there once.
profile:

let
  shared =
    {
      config,
      lib,
      options,
      pkgs,
      ...
    }:
    let
      prefix = "hardware.gpuenv";
      cfg = config.hardware.gpuenv;

      # NixOS 24.11 renamed hardware.opengl.
      graphics = if options.hardware ? graphics then "graphics" else "opengl";
      mesa = options.hardware.${graphics}.package;

      common = import ./common.nix {
        inherit pkgs prefix cfg;
        systemDrivers = lib.optionalAttrs mesa.isDefined { mesa = mesa.value; };
      };
      inherit (common) setup apps variables;

      kernel = config.boot.kernelPackages.kernel.version;
      kernelWarnings =
        use:
        map (bad: ''
          hardware.gpuenv: Linux ${kernel} is known to be bad for ${use.name} on ${use.card.gfx}:
          ${bad.reason} (${bad.source}).
          If gpuenv-smoke fails, set boot.kernelPackages to a kernel before ${bad.from}, or from ${bad.below} on.
        '') (lib.filter (bad: lib.versionAtLeast kernel bad.from && lib.versionOlder kernel bad.below) use.badKernels);

      smokeUnit = {
        description = "Check compute on the ${toString (lib.attrNames cfg.cards)} GPU";
        wantedBy = [ "multi-user.target" ];
        after = [ "systemd-modules-load.service" ];
        environment.XDG_CACHE_HOME = "%C/gpuenv-smoke";
        serviceConfig = {
          Type = "oneshot";
          # Or every switch would run it again.
          RemainAfterExit = true;
          # udev has yet to set the permissions of the device nodes.
          ExecStartPre = "-+${config.systemd.package}/bin/udevadm settle";
          ExecStart = "${lib.getExe cfg.smoke.package} --require hardware";
          TimeoutStartSec = "10min";
          DynamicUser = true;
          CacheDirectory = "gpuenv-smoke";
          SupplementaryGroups = [
            "render"
            "video"
          ];
        };
      };

      system = {
        hardware = {
          gpuenv = {
            package = (lib.head setup.stacks).driver;
            variables = lib.mapAttrs (_: lib.mkDefault) common.defaultVariables;
            kernelParams = lib.mkDefault (lib.unique (lib.concatMap (each: each.card.kernelParams) setup.profiles));
            apps = lib.mkDefault (apps.programs ++ apps.python);
            smoke.package = lib.mkDefault (common.smokeWith variables);
          };
          # amdgpu does not start without the card's firmware.
          enableRedistributableFirmware = lib.mkDefault true;
        };

        boot = {
          inherit (cfg) kernelParams;
          # Loaded early, so that the card is there when the unit starts.
          kernelModules = lib.optional cfg.smoke.atBoot "amdgpu";
        };
        systemd.services.gpuenv-smoke = lib.mkIf cfg.smoke.atBoot smokeUnit;

        environment.systemPackages = setup.tools ++ cfg.apps ++ lib.optional cfg.smoke.enable cfg.smoke.package;
        system.extraDependencies = setup.roots;

        # After the configuration's own, whose changes to clr it keeps.
        nixpkgs.overlays = lib.mkIf cfg.rocmOverlay (
          lib.mkAfter [
            (import ./rocm-overlay.nix {
              inherit prefix;
              inherit (cfg) cards pinnedNixpkgs forcePin;
            })
          ]
        );

        assertions = common.assertions ++ [
          {
            # The overlay itself would say so only once something used rocmPackages.
            assertion = cfg.rocmOverlay -> lib.any (use: use ? withHip) setup.uses;
            message = "hardware.gpuenv.rocmOverlay needs a ROCm stack. Choose one in hardware.gpuenv.stacks, or turn it off.";
          }
        ];
        warnings = common.warnings ++ lib.concatMap kernelWarnings setup.uses;
      };

      context = { inherit config lib setup; };
    in
    {
      key = "gpuenv-nixos";
      _file = ./nixos.nix;

      options.hardware.gpuenv = (import ./options.nix { inherit lib cfg; }).nixos;

      config = lib.mkIf cfg.enable (
        lib.mkMerge [
          (import ./graphics.nix (context // { inherit options pkgs graphics; }))
          system
          (import ./environment.nix (context // { inherit variables; }))
          (import ./services.nix (
            context
            // {
              inherit options pkgs variables;
              inherit (profile.packages) services;
            }
          ))
        ]
      );
    };
in
{
  imports = [ shared ];
  hardware.gpuenv.cards.${profile.card.gfx} = { inherit profile; };
}
