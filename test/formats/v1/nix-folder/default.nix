# Compute with rocm-polaris on gfx803 cards, such as the Radeon RX 580
#
# Written by `gpuenv generate`. Add this folder to `imports`; options.nix lists what you can set.
{
  config,
  lib,
  options,
  pkgs,
  ...
}:

let
  cfg = config.hardware.gpuenv;
  card = import ./card.nix;
  stack = import ./stack.nix {
    inherit pkgs;
    inherit (cfg) pinnedNixpkgs forcePin;
  };

  # NixOS 24.11 renamed hardware.opengl.
  graphics = if options.hardware ? graphics then "graphics" else "opengl";

  variables = lib.filterAttrs (_: value: value != null) cfg.variables;

  # NixOS pastes session variables into a shell script and into PAM's file, and escapes them for neither.
  isPlain = value: builtins.match "[^\"$`\\#@\n]*" value != null;
  plainVariables = lib.filterAttrs (_: isPlain) variables;
  otherVariables = lib.filterAttrs (_: value: !isPlain value) variables;

  kernel = config.boot.kernelPackages.kernel.version;
  badKernels = lib.filter (
    bad: lib.versionAtLeast kernel bad.from && lib.versionOlder kernel bad.below
  ) card.badKernels;

  # Mesa and ROCm register their OpenCL drivers in outputs of these names.
  otherDrivers = lib.filter (
    package:
    lib.elem (package.outputName or null) [
      "opencl"
      "icd"
    ]
    && package.outPath != stack.icd.outPath
  ) config.hardware.${graphics}.extraPackages;
in
{
  imports = [ ./options.nix ];

  config = lib.mkIf cfg.enable {
    hardware.gpuenv = {
      package = stack.driver;
      variables = lib.mapAttrs (_: lib.mkDefault) card.variables;
      kernelParams = lib.mkDefault card.kernelParams;
      apps = lib.mkDefault stack.apps;
      smoke.package = lib.mkDefault (pkgs.callPackage ./smoke.nix { inherit card stack variables; });
    };

    hardware.${graphics} = {
      enable = lib.mkDefault true;
      extraPackages = [
        stack.icd
        stack.driver # apps load HIP from /run/opengl-driver/lib
      ];
    };

    # amdgpu does not start without the card's firmware.
    hardware.enableRedistributableFirmware = lib.mkDefault true;
    boot.kernelParams = cfg.kernelParams;

    environment.systemPackages =
      stack.tools ++ cfg.apps ++ lib.optional cfg.smoke.enable cfg.smoke.package;

    environment.sessionVariables = lib.mapAttrs (_: lib.mkDefault) plainVariables;
    environment.extraInit = lib.concatStrings (
      lib.mapAttrsToList (name: value: "export ${name}=${lib.escapeShellArg value}\n") otherVariables
    );
    # systemd would take a single % for a specifier.
    systemd.globalEnvironment = lib.mapAttrs (
      _: value: lib.mkDefault (lib.replaceStrings [ "%" ] [ "%%" ] value)
    ) variables;

    # Many HIP programs look nowhere else.
    systemd.tmpfiles.rules = [ "L+ /opt/rocm - - - - ${stack.rocmRoot}" ];

    # Loaded early, so that the card is there when the unit starts.
    boot.kernelModules = lib.optional cfg.smoke.atBoot "amdgpu";
    systemd.services.gpuenv-smoke = lib.mkIf cfg.smoke.atBoot {
      description = "Check compute on the ${card.gfx} GPU";
      wantedBy = [ "multi-user.target" ];
      after = [ "systemd-modules-load.service" ];
      environment.XDG_CACHE_HOME = "%C/gpuenv-smoke";
      serviceConfig = {
        Type = "oneshot";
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

    assertions = stack.assertions ++ [
      {
        assertion = config.hardware.${graphics}.enable;
        message = ''
          hardware.gpuenv needs hardware.${graphics}.enable, which is how apps find the driver.
          Turn that on, or set hardware.gpuenv.enable = false.
        '';
      }
      {
        # Early 24.05 lacks the option.
        assertion =
          (config.hardware.amdgpu.opencl.enable or false)
          -> pkgs.rocmPackages.clr.outPath == stack.driver.outPath;
        message = ''
          hardware.amdgpu.opencl.enable installs the stock ROCm driver, which clashes with the
          ${card.stack} driver of hardware.gpuenv. Set hardware.amdgpu.opencl.enable = false.
        '';
      }
    ];

    warnings =
      stack.warnings
      ++ map (package: ''
        hardware.gpuenv: hardware.${graphics}.extraPackages has a second OpenCL driver,
        ${package.name} (${package.outputName}), which apps may choose over ${card.stack}. Remove it there.
      '') otherDrivers
      ++ map (bad: ''
        hardware.gpuenv: Linux ${kernel} is known to be bad for ${card.stack} on ${card.gfx}:
        ${bad.reason} (${bad.source}).
        If gpuenv-smoke fails, set boot.kernelPackages to a kernel outside the ranges in card.nix.
      '') badKernels;
  };
}
