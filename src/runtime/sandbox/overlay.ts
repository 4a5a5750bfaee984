import { chmodSync, mkdirSync, mkdtempSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import type { BuildStep } from "../runtime.ts";

// bubblewrap can mount an overlay, but not a volatile one, and any other ends by waiting until the whole disk is
// synced. So Perl mounts it first, in namespaces of its own, where the step cannot take it apart.

/** Takes an overlay's folder from the start of its arguments. */
export const mountOverlay = `
  my ($overlay, $user, $group) = (shift, $>, 0 + $));
  sub must { $_[0] or die "cannot mount an overlay: $!\\n" }
  must(syscall(272, 0x10020000) == 0);
  for (["setgroups", "deny"], ["uid_map", "$user $user 1"], ["gid_map", "$group $group 1"]) {
    my $map;
    must(open($map, ">", "/proc/self/$_->[0]") && syswrite($map, $_->[1]));
  }
  must(opendir(my $tools, "."));
  must(chdir $overlay);
  my @mount = ("overlay", "root", "overlay", 0, "lowerdir=below,upperdir=changes,workdir=work,userxattr,volatile");
  must(syscall(165, @mount) == 0);
  # Without extended attributes the mount succeeds, and replacing a folder then fails.
  my @attribute = ("work", "user.gpuenv", "1", 1, 0);
  must(syscall(188, @attribute) == 0);
  must(chdir $tools)`;

/** Once mounted, its `root` shows the step's root, and nothing that is written there reaches the files below. */
export function prepareOverlay({ root, scratch }: BuildStep): string {
  const folder = mkdtempSync(join(scratch, "overlay-"));
  // Mount options cannot hold every path.
  symlinkSync(root, join(folder, "below"));
  // On the file system of the files below, an overlay keeps the inode numbers by which fakeroot knows a folder.
  for (const name of ["changes", "work", "root"]) mkdirSync(join(folder, name));
  chmodSync(join(folder, "changes"), 0o755);
  return folder;
}
