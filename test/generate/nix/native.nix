# nixpkgs' builders over this machine's own compiler, libraries and drivers, so that gpuenv's derivations can be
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
      cacert = linked "cacert" "etc/ssl/certs/ca-bundle.crt" "/dev/null";
      glslang = linked "glslang" "bin" "$(command -v glslangValidator)";
      ocl-icd = linked "ocl-icd" "lib" "${libraries}/libOpenCL.so.1";
      vulkan-loader = linked "vulkan-loader" "lib" "${libraries}/libvulkan.so.1";
      opencl-headers = final.emptyDirectory;
      vulkan-headers = final.emptyDirectory;
      clinfo = linked "clinfo" "bin" "/usr/bin/env";
      vulkan-tools = made "vulkan-tools" "mkdir $out";
      mesa = final.runCommand "mesa" { version = "25.0"; outputs = [ "out" "opencl" ]; } ''
        install -D -t $opencl/etc/OpenCL/vendors /etc/OpenCL/vendors/rusticl.icd
        install -D -t $out/share/vulkan/icd.d /usr/share/vulkan/icd.d/{radeon,lvp}_icd*.json
      '';
      rocmPackages = {
        clr = clr "6.4.3";
      }
      // final.lib.genAttrs [ "rocminfo" "rocm-runtime" "rocm-comgr" "rocm-device-libs" ] (name: made name "mkdir $out");
    };
in
import nixpkgs {
  system = "x86_64-linux";
  config = { };
  overlays = [ standIns ];
  # The last stage would compile xz and patchelf.
  stdenvStages = args:
    let
      native = import (nixpkgs + "/pkgs/stdenv/native");
    in
    args.lib.init (native (builtins.intersectAttrs (builtins.functionArgs native) args));
}
