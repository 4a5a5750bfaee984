# gpuenv itself. Each npm package is fetched against its hash in package-lock.json, so no hash is kept here.
{
  lib,
  stdenvNoCC,
  runCommand,
  cacert,
  makeWrapper,
  nodejs,
}:

let
  manifest = lib.importJSON ../package.json;
  npmPackages = import ./npm-packages.nix {
    inherit (lib.importJSON ../package-lock.json) packages;
    inherit (stdenvNoCC.hostPlatform.node) arch platform;
  };

  # The lock names no registry, so npm chooses it: its default, or the npm_config_registry of the Nix daemon.
  tarballOf =
    package:
    runCommand (lib.strings.sanitizeDerivationName "${package.name}-${package.version}.tgz")
      {
        nativeBuildInputs = [ nodejs ];
        outputHash = package.integrity;
        outputHashMode = "flat";
        impureEnvVars = lib.fetchers.proxyImpureEnvVars ++ [ "npm_config_registry" ];
        preferLocalBuild = true;
      }
      ''
        export HOME=$TMPDIR NODE_EXTRA_CA_CERTS=${cacert}/etc/ssl/certs/ca-bundle.crt
        if [ -f "''${NIX_SSL_CERT_FILE-}" ]; then NODE_EXTRA_CA_CERTS=$NIX_SSL_CERT_FILE; fi
        npm pack --loglevel=error --no-update-notifier ${lib.escapeShellArg "${package.name}@${package.version}"}
        mv ./*.tgz $out
      '';

  # No install script is run: those that there are only build optional add-ons.
  unpack = lib.concatMapStrings (package: ''
    mkdir -p ${lib.escapeShellArg package.path}
    tar -xzf ${tarballOf package} -C ${lib.escapeShellArg package.path} --strip-components=1 \
      --no-same-owner --delay-directory-restore --warning=no-unknown-keyword
    chmod -R u+rwX ${lib.escapeShellArg package.path}
  '');
in
stdenvNoCC.mkDerivation {
  pname = manifest.name;
  inherit (manifest) version;

  src = lib.fileset.toSource {
    root = ../.;
    fileset = lib.fileset.difference ../. (
      lib.fileset.unions (
        map lib.fileset.maybeMissing [
          ../.git
          ../dist
          ../node_modules
          ../result
          ../test
        ]
      )
    );
  };

  nativeBuildInputs = [
    makeWrapper
    nodejs
  ];

  # The list of packages is too long for a variable.
  unpackBuildTools = unpack npmPackages.forBuilding;
  unpackDependencies = unpack npmPackages.forRunning;
  passAsFile = [
    "unpackBuildTools"
    "unpackDependencies"
  ];

  buildPhase = ''
    runHook preBuild
    source $unpackBuildToolsPath
    mkdir node_modules/.bin
    makeWrapper ${lib.getExe nodejs} node_modules/.bin/tsc --add-flags $PWD/node_modules/typescript/bin/tsc
    HOME=$TMPDIR node --import tsx scripts/build.ts
    runHook postBuild
  '';

  installPhase = ''
    runHook preInstall
    folder=$out/lib/node_modules/gpuenv
    mkdir -p $folder
    cp -r --parents package.json ${toString manifest.files} $folder
    (cd $folder && source $unpackDependenciesPath)
    makeWrapper ${lib.getExe nodejs} $out/bin/gpuenv --add-flags $folder/${manifest.bin.gpuenv}
    install -D -m 444 -t $out/share/man/man1 ${toString manifest.man}
    runHook postInstall
  '';

  # The scripts in images/ run inside Debian, and their bytes are part of each image's ID.
  dontPatchShebangs = true;
  dontStrip = true;
  dontPatchELF = true;

  meta = {
    inherit (manifest) description;
    license = lib.licenses.mit;
    mainProgram = "gpuenv";
    platforms = lib.platforms.linux;
  };
}
