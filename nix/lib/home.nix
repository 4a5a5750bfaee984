# The Home Manager module for one card, for other distributions. Programs from Nix cannot load the
# distribution's drivers, nor its programs those from Nix, so each app is wrapped with the variables.
profile:

let
  shared =
    {
      config,
      lib,
      pkgs,
      ...
    }:
    let
      cfg = config.programs.gpuenv;
      common = import ./common.nix {
        inherit pkgs cfg;
        prefix = "programs.gpuenv";
      };
      inherit (common) setup apps variables;

      exec = pkgs.writeShellScriptBin "gpuenv-exec" ''
        if [ $# -eq 0 ]; then
          echo "usage: gpuenv-exec COMMAND [ARGUMENT...]" >&2
          exit 2
        fi
        ${lib.toShellVars variables}
        ${lib.concatMapStringsSep "\n" (name: "export ${name}") (lib.attrNames variables)}
        exec "$@"
      '';

      wrap =
        package:
        pkgs.buildEnv {
          name = "${package.name}-gpuenv";
          paths = [ package ];
          # Folders, not links, so that their entries can be replaced. Libraries stay out of the profile.
          pathsToLink = [
            "/bin"
            "/share"
            "/share/applications"
          ];
          meta = builtins.intersectAttrs { priority = null; mainProgram = null; } package.meta or { };
          postBuild = ''
            shopt -s nullglob
            for program in $out/bin/*; do
              target=$(readlink "$program")
              rm "$program"
              printf '#!%s\nexec %s %q "$@"\n' ${pkgs.runtimeShell} ${lib.getExe exec} "$target" >"$program"
              chmod +x "$program"
            done
            for entry in $out/share/applications/*.desktop; do
              sed -i "s|${lib.getBin package}/bin/|$out/bin/|g" "$entry"
            done
          '';
        };

      # Home Manager expands these values, as a shell or as systemd's environment.d.
      forSession = escape: lib.mkIf cfg.sessionWide (lib.mapAttrs (_: value: lib.mkDefault (escape value)) variables);
      inQuotes = lib.escape [
        "\\"
        "\""
        "$"
        "`"
      ];
    in
    {
      key = "gpuenv-home";
      _file = ./home.nix;

      options.programs.gpuenv = (import ./options.nix { inherit lib cfg; }).home;

      config = lib.mkIf cfg.enable {
        programs.gpuenv = {
          package = (lib.head setup.stacks).driver;
          variables = lib.mapAttrs (_: lib.mkDefault) (common.defaultVariables // setup.loaderVariables);
          # With no python3, which would come before the distribution's.
          apps = lib.mkDefault apps.programs;
          smoke.package = lib.mkDefault (common.smokeWith variables);
        };

        home = {
          packages =
            [ exec ] ++ map wrap (lib.unique (setup.tools ++ cfg.apps)) ++ lib.optional cfg.smoke.enable cfg.smoke.package;
          sessionVariables = forSession inQuotes;
          extraDependencies = setup.roots;
        };
        systemd.user.sessionVariables = forSession (value: "\"${inQuotes (lib.replaceStrings [ "$" ] [ "$$" ] value)}\"");

        inherit (common) assertions warnings;
      };
    };
in
{
  imports = [ shared ];
  programs.gpuenv.cards.${profile.card.gfx} = { inherit profile; };
}
