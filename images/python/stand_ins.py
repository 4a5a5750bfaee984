"""What pip is shown in place of real packages: their names, versions and requirements, and no code."""

import io
import pathlib
import re
import subprocess
import tarfile
import tempfile
import zipfile
from dataclasses import dataclass
from email.parser import HeaderParser
from importlib.metadata import PathDistribution

from pip._vendor.packaging.requirements import InvalidRequirement, Requirement
from pip._vendor.packaging.utils import canonicalize_name
from pip._vendor.packaging.version import InvalidVersion, Version

# Stands for the address in `name @ https://…`. No version meets it, so pip fetches nothing and says what it lacks.
NEEDS_ADDRESS = "==0+needs.an.address"


@dataclass
class Package:
    name: str
    version: Version
    requires: list
    extras: list
    requires_python: str | None = None
    # The wheel's name. A package of Debian's has none.
    file: str | None = None

    @property
    def folder(self):
        return f"{self.name.replace('-', '_')}-{self.version}.dist-info"

    def metadata(self):
        fields = [("Metadata-Version", "2.1"), ("Name", self.name), ("Version", self.version)]
        fields += [("Requires-Python", self.requires_python)] if self.requires_python else []
        fields += [("Provides-Extra", extra) for extra in self.extras]
        fields += [("Requires-Dist", requirement) for requirement in self.requires]
        return "".join(f"{key}: {' '.join(str(value).split())}\n" for key, value in fields)

    def as_wheel(self):
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as wheel:
            wheel.writestr(f"{self.folder}/METADATA", self.metadata())
            wheel.writestr(f"{self.folder}/WHEEL", "Wheel-Version: 1.0\n")
        return content.getvalue()

    def install(self, site):
        (site / self.folder).mkdir()
        (site / self.folder / "METADATA").write_text(self.metadata())


def requirements_in(lines):
    for line in lines:
        try:
            requirement = Requirement(" ".join(line.split()))
        except InvalidRequirement:
            # Old wheels have such lines as `numpy>=1.6.*`. The name still holds.
            name, marker = re.match(r"\s*([\w.-]*)[^;]*(;.*)?", line, re.S).groups("")
            if name and line != name:
                yield from requirements_in([name + marker if name + marker != line else name])
            continue
        if requirement.url:
            marker = f" ; {requirement.marker}" if requirement.marker else ""
            requirement = Requirement(f"{requirement.name}{NEEDS_ADDRESS}{marker}")
        yield requirement


def from_metadata(name, version, file, text):
    fields = HeaderParser().parsestr(text)
    requires = list(requirements_in(fields.get_all("Requires-Dist", [])))
    return Package(name, version, requires, fields.get_all("Provides-Extra", []), fields["Requires-Python"], file)


def applies(requirement, extra=""):
    return not requirement.marker or requirement.marker.evaluate({"extra": extra})


METADATA_FILE = re.compile(
    r"\./usr/lib/python3/dist-packages/([^/]+\.(?:dist|egg)-info)(?:/(METADATA|PKG-INFO|requires\.txt))?"
)


def debian_packages(debs):
    """The Python packages in a folder of .deb files, by name."""
    site = pathlib.Path(tempfile.mkdtemp())
    for deb in sorted(debs.iterdir()):
        with subprocess.Popen(["dpkg-deb", "--fsys-tarfile", deb], stdout=subprocess.PIPE) as unpacking:
            for member in (archive := tarfile.open(fileobj=unpacking.stdout, mode="r|", bufsize=1 << 18)):
                if member.isfile() and (match := METADATA_FILE.fullmatch(member.name)):
                    (site / match[1]).mkdir(exist_ok=True)
                    (site / match[1] / (match[2] or "PKG-INFO")).write_bytes(archive.extractfile(member).read())
            unpacking.stdout.read()

    packages = {}
    for found in map(PathDistribution, sorted(site.iterdir())):
        try:
            name, version = canonicalize_name(found.metadata["Name"]), Version(found.metadata["Version"])
        except (InvalidVersion, TypeError, AttributeError, KeyError):
            continue
        extras = found.metadata.get_all("Provides-Extra", [])
        packages[name] = Package(name, version, list(requirements_in(found.requires or [])), extras)

    def is_met(requirement):
        other = packages.get(canonicalize_name(requirement.name))
        return other and requirement.specifier.contains(other.version, prereleases=True)

    # Debian has made its packages work with what it installs, whatever upstream's metadata asks for.
    for package in packages.values():
        package.requires = [one for one in package.requires if not applies(one) or is_met(one)]
    return packages
