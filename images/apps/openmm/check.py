"""Computes a box of water with OpenMM's OpenCL platform, and with its reference platform in double precision."""

import itertools

import numpy as np
from checking import expect_close, expect_the_device, fail, run_check

# 125 molecules, as densely as in the liquid. Lengths are in nanometres.
PER_EDGE = 5
SPACING = 0.31
MOLECULE = np.array([[0, 0, 0], [0.098, 0, 0], [-0.022, 0.092, 0]])
STEPS = 5


def make_water():
    """Flexible TIP3P with particle mesh Ewald: bonds, angles, a neighbour list and Fourier transforms."""
    from openmm import Vec3, app

    random = np.random.default_rng(1)
    topology, positions = app.Topology(), []
    chain = topology.addChain()
    for cell in itertools.product(range(PER_EDGE), repeat=3):
        residue = topology.addResidue("HOH", chain)
        oxygen = topology.addAtom("O", app.element.oxygen, residue)
        for name in ["H1", "H2"]:
            topology.addBond(oxygen, topology.addAtom(name, app.element.hydrogen, residue))
        turn, _ = np.linalg.qr(random.normal(size=(3, 3)))
        positions.extend(MOLECULE @ turn + SPACING * (np.array(cell) + random.uniform(0.45, 0.55, 3)))
    topology.setUnitCellDimensions(Vec3(1, 1, 1) * PER_EDGE * SPACING)
    field = app.ForceField("tip3p.xml")
    system = field.createSystem(topology, nonbondedMethod=app.PME, nonbondedCutoff=0.7, rigidWater=False)
    # Each platform would round the mesh's size in its own way.
    next(force for force in system.getForces() if hasattr(force, "setPMEParameters")).setPMEParameters(3.7, 20, 20, 20)
    return system, np.array(positions)


def open_context(*platform):
    import openmm

    system, positions = make_water()
    context = openmm.Context(system, openmm.VerletIntegrator(0.0005), *map(openmm.Platform.getPlatform, platform))
    context.setPositions(positions)
    return context


def open_default_context():
    """With no platform named, as in most scripts. OpenMM then takes the processor, silently, if OpenCL fails."""
    context = open_context()
    platform = context.getPlatform()
    if platform.getName() != "OpenCL":
        open_context("OpenCL")  # Raises the reason.
        fail(f"OpenMM chose its {platform.getName()} platform, and not OpenCL")
    expect_the_device("OpenMM", platform.getPropertyValue(context, "DeviceName"))
    return context


def measure(context):
    state = context.getState(energy=True, forces=True)
    context.getIntegrator().step(STEPS)
    velocities = context.getState(velocities=True).getVelocities(asNumpy=True)
    quantities = {"forces": state.getForces(asNumpy=True), "energy": state.getPotentialEnergy(), "velocities": velocities}
    return {name: quantity.value_in_unit(quantity.unit) for name, quantity in quantities.items()}


def compile_only():
    open_default_context()
    return "takes the card and compiles its first kernels for it; not run"


def compare():
    got, expected = measure(open_default_context()), measure(open_context("Reference"))
    errors = [expect_close(f"the {name}", got[name], expected[name], "the reference platform", 1e-3) for name in got]
    atoms = len(got["forces"])
    return f"forces, energy and {STEPS} steps of {atoms} atoms match the reference platform within {max(errors):.0e}"


run_check("OpenMM", compare=compare, compile=compile_only)
