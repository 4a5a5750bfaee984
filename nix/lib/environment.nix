# Gives the variables to shells, sessions and services, and HIP its /opt/rocm.
{
  config,
  lib,
  setup,
  variables,
}:

let
  # NixOS pastes session variables into a shell script and into PAM's file, and escapes them for neither.
  isPlain = value: builtins.match "[^\"$`\\#@\n]*" value != null;
  plainVariables = lib.filterAttrs (_: isPlain) variables;
  otherVariables = lib.filterAttrs (_: value: !isPlain value) variables;

  # In systemd's own settings they change no unit, so a switch restarts none. A single % would be a specifier.
  systemdDefaults = lib.mkIf (variables != { }) {
    text = lib.concatLines (
      [ "[Manager]" ]
      ++ lib.mapAttrsToList (
        name: value: "DefaultEnvironment=${lib.replaceStrings [ "%" ] [ "%%" ] (builtins.toJSON "${name}=${value}")}"
      ) variables
    );
  };

  # Many HIP programs look nowhere but in /opt/rocm. It leads to a folder of links and not into the store,
  # so that a configuration can add entries such as /opt/rocm/hip.
  links = "/run/gpuenv/rocm";
  entries = [
    ".info"
    "amdgcn"
    "bin"
    "include"
    "lib"
    "libexec"
    "llvm"
    "share"
  ];
  linksTo = stack: map (entry: "L+ ${links}/${entry} - - - - ${stack.rocmRoot}/${entry}") entries;
  hasOwnRoot = lib.any (paths: paths ? "/opt/rocm") (lib.attrValues config.systemd.tmpfiles.settings);
in
{
  environment = {
    sessionVariables = lib.mapAttrs (_: lib.mkDefault) plainVariables;
    extraInit = lib.concatStrings (
      lib.mapAttrsToList (name: value: "export ${name}=${lib.escapeShellArg value}\n") otherVariables
    );
    etc = {
      "systemd/system.conf.d/gpuenv.conf" = systemdDefaults;
      "systemd/user.conf.d/gpuenv.conf" = systemdDefaults;
    };
  };

  # Of two rules for one path the first counts, so the configuration's own /opt/rocm stays.
  systemd.tmpfiles.rules = lib.mkMerge [
    (lib.mkBefore (lib.concatMap linksTo setup.hipStacks))
    (lib.mkAfter (lib.optional (setup.hipStacks != [ ] && !hasOwnRoot) "L+ /opt/rocm - - - - ${links}"))
  ];
}
