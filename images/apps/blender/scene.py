"""Turns Blender's start-up file into the check's scene: a red cube and a metal ball on a floor, under one lamp."""

import os

import bpy


def paint(colour, metallic=0):
    material = bpy.data.materials.new("paint")
    material.use_nodes = True
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (*colour, 1)
    inputs["Metallic"].default_value = metallic
    inputs["Roughness"].default_value = 0.4
    bpy.context.object.active_material = material


paint((0.8, 0.1, 0.1))
bpy.ops.mesh.primitive_ico_sphere_add(radius=0.8, location=(2, 1, -0.2))
paint((0.9, 0.8, 0.3), metallic=1)
bpy.ops.mesh.primitive_plane_add(size=10, location=(0, 0, -1))
paint((0.4, 0.6, 0.8))

scene = bpy.context.scene
scene.render.engine = "CYCLES"
scene.render.resolution_x, scene.render.resolution_y = 48, 32
scene.render.dither_intensity = 0
scene.view_settings.view_transform = "Standard"
scene.cycles.samples = 4
scene.cycles.max_bounces = 3
# This spares one program of the eleven that Cycles compiles.
scene.world.cycles.sampling_method = "NONE"

if os.environ.get("GPUENV_LEVEL") != "hardware":
    # Cycles starts as many threads as fit in 2 GB, however small the picture. The limit counts only in this mode.
    bpy.app.debug_value = 256
    scene.cycles.debug_opencl_mem_limit = 64
