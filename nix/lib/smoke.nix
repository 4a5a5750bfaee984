# The smoke program, from the same source as in gpuenv's images: a command for each card and stack, and one for all.
{
  lib,
  stdenv,
  runCommand,
  runtimeShell,
  makeWrapper,
  glslang,
  ocl-icd,
  opencl-headers,
  vulkan-headers,
  vulkan-loader,
  setup,
  # The drivers' variables. They and the card's are defaults, which the caller's own override.
  variables,
}:

let
  inherit (setup) uses;
  inherit ((lib.head setup.profiles).packages) smokeSource;

  # A generated folder has the source in one file.
  src =
    if lib.hasSuffix ".sh" (toString smokeSource) then
      runCommand "gpuenv-smoke-source" { } "mkdir $out && cd $out && sh ${smokeSource}"
    else
      smokeSource;

  # The program opens its loader at run time, so it is told the path.
  apis = lib.getAttrs (lib.unique (map (use: use.stack.api) uses)) {
    opencl = {
      flag = ''-DOPENCL_LIBRARY="${lib.getLib ocl-icd}/lib/libOpenCL.so.1"'';
      tools = [ ];
      headers = opencl-headers;
    };
    vulkan = {
      flag = ''-DVULKAN_LIBRARY="${lib.getLib vulkan-loader}/lib/libvulkan.so.1"'';
      tools = [ glslang ];
      headers = vulkan-headers;
    };
  };

  # With the stdenv of the driver's nixpkgs, which is the one that its hipcc links against.
  hipProgram =
    { stack, target, ... }:
    stack.tree.stdenv.mkDerivation {
      name = "gpuenv-smoke-hip-${target}";
      inherit src;
      nativeBuildInputs = [ stack.driver ];
      buildInputs = [ stack.driver ];
      env.TARGET = target;
      # The GPU's compiler rejects some of the hardening flags.
      hardeningDisable = [ "all" ];
      dontBuild = true;
      installPhase = "sh ./build.sh hip $out";
    };

  flags =
    flag: values:
    lib.concatLists (
      lib.mapAttrsToList (name: value: [
        flag
        name
        value
      ]) values
    );

  wrapperArgs =
    use:
    let
      inherit (use.stack) icd loader;
      cpuVariables = use.cpuVariables // use.stack.cpuVariables;
      # Whatever else is installed, and wherever the session sends the loader, it is this driver that is tested.
      fixed = {
        ${loader.variable} = "${icd}/${loader.folder}/";
      };
      defaults =
        lib.optionalAttrs (!setup.isAlone use) use.quirkVariables
        // removeAttrs variables [ loader.variable ]
        // use.card.smokeVariables
        // {
          GPUENV_TARGET = use.target;
          GPUENV_FEATURES = lib.concatStringsSep "," use.features;
        }
        // lib.optionalAttrs (cpuVariables != { }) {
          GPUENV_CPU_ENV = toString (lib.mapAttrsToList (name: value: "${name}=${value}") cpuVariables);
        }
        // lib.optionalAttrs use.hip { GPUENV_SMOKE_HIP = "${hipProgram use}/libexec/gpuenv/smoke-hip"; };
    in
    lib.escapeShellArgs (flags "--set" fixed ++ flags "--set-default" defaults);

  labelOf = use: "${use.card.gfx}-${use.name}";

  # Wrong usage and --help are the same for all, so they end the round.
  runAll = ''
    #!${runtimeShell}
    worst=0
    for check in ${lib.escapeShellArgs (map labelOf uses)}; do
      echo "== $check" >&2
      "${placeholder "out"}/bin/gpuenv-smoke-$check" "$@"
      status=$?
      if [ $status -eq 2 ] || [ "''${1-}" = --help ]; then exit $status; fi
      if [ $status -ne 0 ]; then worst=$status; fi
    done
    exit $worst
  '';
in
stdenv.mkDerivation {
  name = "gpuenv-smoke-${lib.concatMapStringsSep "-" labelOf uses}";
  inherit src;

  env.CFLAGS = toString ([ "-O2" ] ++ lib.catAttrs "flag" (lib.attrValues apis));
  nativeBuildInputs = [ makeWrapper ] ++ lib.concatMap (api: api.tools) (lib.attrValues apis);
  buildInputs = lib.catAttrs "headers" (lib.attrValues apis);

  dontBuild = true;
  installPhase = ''
    runHook preInstall
    for api in ${toString (lib.attrNames apis)}; do sh ./build.sh $api $out/libexec/$api; done
    ${lib.concatMapStringsSep "\n" (
      use: "makeWrapper $out/libexec/${use.stack.api}/bin/gpuenv-smoke $out/bin/gpuenv-smoke-${labelOf use} ${wrapperArgs use}"
    ) uses}
    ${
      if lib.length uses == 1 then
        "ln -s gpuenv-smoke-${labelOf (lib.head uses)} $out/bin/gpuenv-smoke"
      else
        "printf %s ${lib.escapeShellArg runAll} >$out/bin/gpuenv-smoke && chmod +x $out/bin/gpuenv-smoke"
    }
    runHook postInstall
  '';

  passthru.hipPrograms = map hipProgram (lib.filter (use: use.hip) uses);

  meta = {
    description = "Kernels that show whether compute works on an AMD GPU";
    license = lib.licenses.mit;
    mainProgram = "gpuenv-smoke";
    platforms = lib.platforms.linux;
  };
}
