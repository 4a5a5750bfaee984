# A flake's packages, shell and checks for one card. Each brings its own driver, and needs only the host's kernel.
{
  pkgs,
  profile,
  # The flake's own nixpkgs, where that is the stack's pin.
  pinnedNixpkgs ? null,
}:

let
  inherit (pkgs) lib;
  inherit (profile) card;

  common = import ./common.nix {
    inherit pkgs;
    prefix = "gpuenv";
    cfg = {
      inherit pinnedNixpkgs variables;
      cards.${card.gfx} = card.chosen // {
        inherit profile;
      };
      withApps = card.chosen.apps;
      forcePin = false;
    };
  };
  inherit (common) setup apps;
  variables = common.defaultVariables // setup.loaderVariables;

  smoke = lib.showWarnings common.warnings (common.smokeWith variables);
  programs = [ smoke ] ++ setup.tools ++ apps.programs ++ apps.python;

  forBuilding = {
    opencl = [
      pkgs.ocl-icd
      pkgs.opencl-headers
    ];
    vulkan = [
      pkgs.vulkan-headers
      pkgs.vulkan-loader
    ];
  };

  # A build has no card, so the kernels run on the CPU. A stack with no CPU driver must say that it found no card.
  check =
    use:
    let
      command = "${smoke}/bin/gpuenv-smoke-${card.gfx}-${use.name}";
    in
    if use.cpuVariables // use.stack.cpuVariables != { } then
      "${command} --on cpu"
    else
      ''
        if ${command} --require hardware --json >report; then exit 1; fi
        grep '"name":"device".*"status":"fail"' report
      '';

  machine = pkgs.nixos {
    imports = [ (import ./nixos.nix profile) ];
    hardware.gpuenv = { inherit pinnedNixpkgs; };
    boot.loader.grub.enable = false;
    fileSystems."/".fsType = "tmpfs";
    system.stateVersion = lib.trivial.release;
  };
in
{
  inherit smoke;

  image = pkgs.dockerTools.buildLayeredImage {
    name = "gpuenv-nix";
    tag = "${card.gfx}-${card.stack}";
    contents = programs ++ [
      pkgs.bashInteractive
      pkgs.coreutils
      pkgs.dockerTools.fakeNss
      pkgs.dockerTools.usrBinEnv
    ];
    # The drivers' compilers write to /tmp.
    extraCommands = lib.concatLines (
      [ "mkdir -m 1777 tmp" ] ++ map (stack: "mkdir -p opt && ln -s ${stack.rocmRoot} opt/rocm") setup.hipStacks
    );
    config = {
      Cmd = [ "/bin/gpuenv-smoke" ];
      Env = lib.mapAttrsToList (name: value: "${name}=${value}") ({ PATH = "/bin"; } // variables);
    };
  };

  shell = pkgs.mkShell {
    packages = programs;
    buildInputs = lib.concatMap (stack: forBuilding.${stack.api}) setup.stacks;
    env = variables;
  };

  checks = {
    smoke = pkgs.runCommand "gpuenv-check-smoke" { } (lib.concatLines (map check setup.uses ++ [ "touch $out" ]));
    # The system is evaluated, and none of it is built.
    module = pkgs.writeText "gpuenv-check-module" (
      builtins.unsafeDiscardStringContext machine.config.system.build.toplevel.drvPath
    );
  };
}
