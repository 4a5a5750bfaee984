"""resolve.py DEBS: resolves requirements with pip, for this Python.

It has no network. It asks gpuenv for lists of files and for metadata, in lines of JSON on standard output and input
(src/sources/pypi/resolve-wheels.ts), and serves pip an index of stand-ins on loopback. Debian's packages in DEBS and
the versions of an earlier lock are shown as installed, so pip keeps them wherever the requirements allow.
"""

import functools
import json
import pathlib
import re
import subprocess
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import quote, unquote

import pip
from pip._vendor.packaging.requirements import Requirement
from pip._vendor.packaging.specifiers import InvalidSpecifier, SpecifierSet
from pip._vendor.packaging.tags import sys_tags
from pip._vendor.packaging.utils import canonicalize_name, parse_wheel_filename
from pip._vendor.packaging.version import InvalidVersion, Version
from stand_ins import NEEDS_ADDRESS, applies, debian_packages, from_metadata

PYTHON = "{}.{}".format(*sys.version_info)
TAG_RANKS = {tag: rank for rank, tag in reversed(list(enumerate(sys_tags())))}


def say(kind, **fields):
    print(json.dumps({"kind": kind, **fields}), flush=True)


def ask(kind, **fields):
    say(kind, **fields)
    return json.loads(sys.stdin.readline())


@functools.cache
def listing(name):
    return ask("files", name=name)


def suits_python(specifier):
    try:
        return SpecifierSet(specifier or "").contains("{}.{}.{}".format(*sys.version_info))
    except InvalidSpecifier:
        return True


@functools.cache
def usable_wheels(name):
    """The wheels that this Python can use, oldest first, and within a version the best last."""
    wheels = []
    for listed in listing(name)["wheels"]:
        try:
            _, version, build, tags = parse_wheel_filename(listed["file"])
        except ValueError:
            continue
        ranks = [TAG_RANKS[tag] for tag in tags if tag in TAG_RANKS]
        if ranks and suits_python(listed.get("requiresPython")):
            wheels.append({**listed, "version": version, "order": (version, -min(ranks), build)})
    return sorted(wheels, key=lambda wheel: wheel["order"])


examined = {}


def wheel_package(file):
    if file not in examined:
        name, version, _, _ = parse_wheel_filename(file)
        examined[file] = from_metadata(name, version, file, ask("metadata", name=name, file=file))
    return examined[file]


class Index(BaseHTTPRequestHandler):
    def do_GET(self):
        _, section, name = unquote(self.path).rstrip("/").split("/")
        if section == "files":
            return self.answer("application/zip", wheel_package(name).as_wheel())
        files = [
            {"filename": one["file"], "url": f"/files/{quote(one['file'])}", "hashes": {}, "yanked": one["yanked"]}
            for one in usable_wheels(canonicalize_name(name))
        ]
        page = {"meta": {"api-version": "1.0"}, "name": name, "files": files}
        self.answer("application/vnd.pypi.simple.v1+json", json.dumps(page).encode())

    def answer(self, content_type, content):
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class Unresolvable(Exception):
    pass


def run_pip(requirements, installed, port):
    """Gives `installed`, with what pip would install over it."""
    site = pathlib.Path(tempfile.mkdtemp())
    # With -S, pip sees nothing as installed but what is in this folder. It would drop the current one from its path.
    (site / "pip").symlink_to(pip.__path__[0])
    for package in installed.values():
        package.install(site)
    options = f"""--isolated --disable-pip-version-check --no-cache-dir --no-input --no-color --retries 0 --timeout 86400
        install --dry-run --break-system-packages --progress-bar off --only-binary :all: --report {site}/report.json
        --index-url http://127.0.0.1:{port}/simple --"""
    done = subprocess.run(
        [sys.executable, "-S", "-m", "pip", *options.split(), *requirements],
        cwd=tempfile.mkdtemp(),
        env={"PYTHONPATH": str(site), "LC_ALL": "C.UTF-8", "COLUMNS": "1000", "PIP_CONFIG_FILE": "/dev/null"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    if done.returncode == 1:
        raise Unresolvable(done.stdout)
    if done.returncode != 0:
        sys.exit(done.stdout)
    urls = [one["download_info"]["url"] for one in json.loads((site / "report.json").read_text())["install"]]
    chosen = [wheel_package(unquote(url.rpartition("/")[2])) for url in urls]
    return installed | {package.name: package for package in chosen}


def needs_within(packages, requirements):
    """For each package that the requirements lead to, the names of those that it requires."""
    needs, seen = {}, set()
    pending = list(requirements)
    for requirement in pending:
        name = canonicalize_name(requirement.name)
        for extra in {"", *map(canonicalize_name, requirement.extras)}:
            if (name, extra) not in seen:
                seen.add((name, extra))
                required = [one for one in packages[name].requires if applies(one, extra)]
                needs.setdefault(name, set()).update(canonicalize_name(one.name) for one in required)
                pending += required
    return {name: sorted(names - {name}) for name, names in sorted(needs.items())}


def kept_wheels(like):
    """The locked file, or else the same version's wheel for this Python."""
    for locked in like:
        same = [one["file"] for one in usable_wheels(locked["name"]) if str(one["version"]) == locked["version"]]
        if same:
            yield wheel_package(locked["file"] if locked["file"] in same else same[-1])


def newest_of(package):
    released = [one for one in usable_wheels(package.name) if not one["yanked"] and not one["version"].is_prerelease]
    return max([package.version, *(one["version"] for one in released)])


def solve(requirements, like, port):
    roots = [one for one in map(Requirement, requirements) if applies(one)]
    debian = debian_packages(pathlib.Path(sys.argv[1]))
    kept = {package.name: package for package in kept_wheels(like)}
    packages = run_pip(requirements, kept | debian, port)
    # Debian's package goes before a locked wheel. Where it will not do, the locked wheel goes before a new one.
    if overridden := {name: kept[name] for name in kept if name in debian and packages[name].file}:
        packages = run_pip(requirements, kept | debian | overridden, port)

    wheels, from_debian = [], []
    for name, needs in needs_within(packages, roots).items():
        package = packages[name]
        entry = {"name": name, "version": str(package.version), "needs": needs}
        if package.file:
            wheels.append({**entry, "file": package.file, "newest": str(newest_of(package))})
        else:
            from_debian.append(entry)
    names = sorted({canonicalize_name(one.name) for one in roots})
    say("solved", version=PYTHON, needs=names, wheels=wheels, fromDebian=from_debian)


def meets(specifier, text):
    try:
        return specifier.contains(Version(text), prereleases=True)
    except InvalidVersion:
        return False


def unmet_in(log):
    found = re.search(r"that satisfies the requirement (.+?)(?: \(from (?!versions:)([\w.-]+).*?\))? \(from versions:", log)
    if not found:
        return None
    requirement = Requirement(found[1].partition(";")[0])
    name = canonicalize_name(requirement.name)
    usable = list(dict.fromkeys(str(one["version"]) for one in usable_wheels(name) if not one["yanked"]))
    return {
        "name": name,
        "requirement": str(requirement),
        "neededBy": found[2],
        "usable": usable,
        "wanting": [one for one in listing(name)["versions"] if one not in usable and meets(requirement.specifier, one)],
        "needsAddress": NEEDS_ADDRESS in found[1],
    }


def conflict_in(log):
    """Who wants what of the disputed packages. pip's own list lacks those that it has backtracked over."""
    found = re.search(r"The conflict is caused by:\n(.*?)\n\n", log, re.S)
    causes = [line.strip() for line in found[1].splitlines()] if found else []
    disputed = {canonicalize_name(name) for line in causes for name in re.findall(r"(?:depends on|requested) ([\w.-]+)", line)}
    named = {canonicalize_name(re.match(r"[\w.-]*", line)[0]) for line in causes}
    newest = {one.name: one for one in sorted(examined.values(), key=lambda one: one.version) if one.name not in named}
    return causes[:12] + [
        f"{package.name} {package.version} depends on {one.name}{one.specifier}"
        for package in newest.values()
        for one in package.requires
        if one.specifier and applies(one) and canonicalize_name(one.name) in disputed
    ][:6]


def main():
    request = json.loads(sys.stdin.readline())
    server = HTTPServer(("127.0.0.1", 0), Index)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        solve(request["requirements"], request["like"], server.server_port)
    except Unresolvable as failure:
        log = str(failure)
        causes = conflict_in(log) or re.findall(r"^ERROR: (.*)", log, re.M)[:12]
        say("failed", version=PYTHON, causes=causes, unmet=unmet_in(log))


main()
