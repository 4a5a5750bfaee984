# nixpkgs' builders over this machine's own compiler and libraries, so that gpuenv's derivations can be
# built with no binary cache. No package of nixpkgs is compiled: each that gpuenv names has a stand-in.
{ nixpkgs, node }:

let
  standIns =
    final: _:
    let
      made = name: final.runCommand name { };
      linked =
        name: folder: targets:
        made name "mkdir -p $out/${folder} && ln -s ${targets} $out/${folder}/"
        // {
          meta.mainProgram = name;
        };
      libraries = "/usr/lib/x86_64-linux-gnu";

      # Its hipcc writes a program that prints the compiler's arguments.
      clr =
        version:
        final.stdenvNoCC.mkDerivation {
          pname = "clr";
          inherit version;
          outputs = [
            "out"
            "icd"
          ];
          src = ./stand-in-clr;
          installPhase = ''
            install -D -t $out/bin hipcc
            install -D -t $out/include rocclr/device/device.hpp
            mkdir -p $icd/etc/OpenCL/vendors
            echo $out/lib/libamdocl64.so >$icd/etc/OpenCL/vendors/amdocl64.icd
          '';
        };
    in
    {
      runtimeShell = "/bin/bash";
      bash = linked "bash" "bin" "/bin/bash";
      bashNonInteractive = final.bash;
      perl = linked "perl" "bin" "/usr/bin/perl";
      jq = linked "jq" "bin" "/usr/bin/jq";
      nodejs = linked "node" "bin" "${dirOf node}/{node,npm}";
      lndir = final.writeShellScriptBin "lndir" ''cp -rsn --no-preserve=mode "$2"/. "$3"'';
      # Debian's compiler is older than some of nixpkgs' hardening flags.
      opencl-headers = final.makeSetupHook { name = "no-hardening"; } (
        builtins.toFile "hook.sh" "preInstallHooks+=('export NIX_HARDENING_ENABLE=')"
      );
      cacert = linked "cacert" "etc/ssl/certs/ca-bundle.crt" "/dev/null";
      glslang = linked "glslang" "bin" "$(command -v glslangValidator)";
      ocl-icd = linked "ocl-icd" "lib" "${libraries}/libOpenCL.so.1";
      vulkan-loader = linked "vulkan-loader" "lib" "${libraries}/libvulkan.so.1";
      vulkan-headers = final.opencl-headers;
      clinfo = made "clinfo" ''
        mkdir -p $out/bin $out/share/applications
        printf '#!/bin/sh\nexec printenv "$@"\n' >$out/bin/clinfo
        chmod +x $out/bin/clinfo
        echo "Exec=$out/bin/clinfo" >$out/share/applications/clinfo.desktop
      '';
      vulkan-tools = made "vulkan-tools" "mkdir $out";
      # It names Debian's drivers, so what is built here can run in gpuenv's images.
      mesa = final.runCommand "mesa" { version = "25.0"; outputs = [ "out" "opencl" ]; } ''
        mkdir -p $opencl/etc/OpenCL/vendors $out/share/vulkan/icd.d
        echo libRusticlOpenCL.so.1 >$opencl/etc/OpenCL/vendors/rusticl.icd
        for name in radeon lvp; do
          printf '{"file_format_version": "1.0.0", "ICD": {"api_version": "1.3.0", "library_path": "%s"}}' \
            libvulkan_$name.so >$out/share/vulkan/icd.d/''${name}_icd.x86_64.json
        done
      '';
      rocmPackages = {
        clr = clr "6.4.3";
      }
      // final.lib.genAttrs [ "rocminfo" "rocm-runtime" "rocm-comgr" "rocm-device-libs" ] (name: made name "mkdir $out");
    };
in
import nixpkgs {
  system = "x86_64-linux";
  config.rewriteURL = url: throw "A package with no stand-in would download ${url}";
  overlays = [ standIns ];
  # The last stage would compile xz and patchelf.
  stdenvStages = args:
    let
      native = import (nixpkgs + "/pkgs/stdenv/native");
    in
    args.lib.init (native (builtins.intersectAttrs (builtins.functionArgs native) args));
}
