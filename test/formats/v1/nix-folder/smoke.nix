# Written by `gpuenv generate`: the smoke program, from the same source as in gpuenv's images.
{
  lib,
  stdenv,
  makeWrapper,
  ocl-icd,
  opencl-headers,
  card,
  stack,
  # The driver's variables. They and the card's are defaults, which the caller's own override.
  variables,
}:

let
  # With the stdenv of the driver's nixpkgs, which is the one that its hipcc links against.
  hip = stack.tree.stdenv.mkDerivation {
    name = "gpuenv-smoke-hip-${card.target}";
    src = ./smoke;
    nativeBuildInputs = [ stack.driver ];
    buildInputs = [ stack.driver ];
    env.TARGET = card.target;
    # The GPU's compiler rejects some of the hardening flags.
    hardeningDisable = [ "all" ];
    dontBuild = true;
    installPhase = "sh ./build.sh hip $out";
  };

  defaults = variables // card.smokeVariables // {
    GPUENV_SMOKE_HIP = "${hip}/libexec/gpuenv/smoke-hip";
  };

  wrapperArgs = lib.concatLists (
    lib.mapAttrsToList (name: value: [
      "--set-default"
      name
      value
    ]) defaults
  );
in
stdenv.mkDerivation {
  name = "gpuenv-smoke-${card.gfx}-${card.stack}";
  src = ./smoke;

  # The program opens its loader at run time, so it is told the path.
  env.CFLAGS = ''-O2 -DOPENCL_LIBRARY="${lib.getLib ocl-icd}/lib/libOpenCL.so.1"'';

  nativeBuildInputs = [ makeWrapper ];
  buildInputs = [ opencl-headers ];

  dontBuild = true;
  installPhase = ''
    runHook preInstall
    sh ./build.sh opencl $out
    wrapProgram $out/bin/gpuenv-smoke ${lib.escapeShellArgs wrapperArgs}
    runHook postInstall
  '';

  meta = {
    description = "Kernels that show whether compute works on an AMD GPU";
    license = lib.licenses.mit;
    mainProgram = "gpuenv-smoke";
    platforms = lib.platforms.linux;
  };
}
