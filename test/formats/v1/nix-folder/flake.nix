# Written by `gpuenv generate flake`.
{
  description = "Compute with rocm-polaris on gfx803 cards, such as the Radeon RX 580";

  # nixpkgs 25.11, which has this stack's driver: do not make it follow a newer one.
  # The NixOS module does not use this input.
  inputs.nixpkgs.url = "github:NixOS/nixpkgs/b6018f87da91d19d0ab4cf979885689b469cdd41";

  outputs =
    { nixpkgs, ... }:
    let
      system = "x86_64-linux";
      pkgs = nixpkgs.legacyPackages.${system};
      inherit (pkgs) lib;

      card = import ./card.nix;
      unchecked = import ./stack.nix {
        inherit pkgs;
        pinnedNixpkgs = nixpkgs;
      };
      stack = lib.showWarnings unchecked.warnings unchecked;

      # Everything below brings its own driver, and needs only the host's kernel.
      variables = card.variables // stack.loaderVariables // { ROCM_PATH = "${stack.rocmRoot}"; };
      smoke = pkgs.callPackage ./smoke.nix { inherit card stack variables; };
      programs = [ smoke ] ++ stack.tools ++ stack.apps;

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
        extraCommands = ''
          mkdir -m 1777 tmp
          mkdir -p opt
          ln -s ${stack.rocmRoot} opt/rocm
        '';
        config = {
          Cmd = [ "/bin/gpuenv-smoke" ];
          Env = lib.mapAttrsToList (name: value: "${name}=${value}") ({ PATH = "/bin"; } // variables);
        };
      };
    in
    {
      nixosModules.default = ./default.nix;

      packages.${system} = {
        inherit smoke image;
        default = smoke;
      };

      devShells.${system}.default = pkgs.mkShell {
        packages = programs;
        buildInputs = [
          pkgs.ocl-icd
          pkgs.opencl-headers
        ];
        env = variables;
      };
    };
}
