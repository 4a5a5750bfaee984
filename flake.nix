{
  description = "Gets compute working on an AMD GPU of any age, and shows that it works";

  # For gpuenv itself and the checks. The modules and overlays take the nixpkgs of whoever imports them.
  inputs.nixpkgs.url = "github:NixOS/nixpkgs/nixos-26.05";

  outputs =
    { nixpkgs, ... }:
    let
      inherit (builtins) mapAttrs;
      system = "x86_64-linux";
      pkgs = nixpkgs.legacyPackages.${system};

      # `npm run nix` writes nix/generated from the profiles.
      packages = import ./nix/generated/nixpkgs-map.nix;
      profiles = mapAttrs (_: gfx: {
        inherit packages;
        card = import ./nix/generated/cards/${gfx}.nix;
      }) (import ./nix/generated/names.nix);

      overlayOf =
        gfx: stack:
        import ./nix/lib/rocm-overlay.nix {
          prefix = "gpuenv";
          cards.${gfx} = {
            profile = profiles.${gfx};
            stacks = [ stack ];
          };
        };

      gpuenv = pkgs.callPackage ./nix/package.nix { };
      checksOf =
        gfx:
        (import ./nix/lib/outputs.nix {
          inherit pkgs;
          profile = profiles.${gfx};
        }).checks;
    in
    {
      nixosModules = mapAttrs (_: import ./nix/lib/nixos.nix) profiles;
      homeModules = mapAttrs (_: import ./nix/lib/home.nix) profiles;
      overlays = mapAttrs (gfx: stack: final: overlayOf gfx stack final) (import ./nix/generated/hip-stacks.nix);

      packages.${system} = {
        inherit gpuenv;
        default = gpuenv;
      };

      checks.${system} = {
        gpuenv = pkgs.runCommand "gpuenv-check-command" { nativeBuildInputs = [ gpuenv ]; } ''
          export HOME=$TMPDIR
          gpuenv plan --gpu rx580 | grep gfx803
          gpuenv generate flake --gpu rx580 --stack rocm-polaris --out $out
        '';
        smoke-gfx803 = (checksOf "gfx803").smoke;
        module-gfx803 = (checksOf "gfx803").module;
        module-gfx1030 = (checksOf "gfx1030").module;
      };
    };
}
