"""Draws a posed arm with OpenGL, without a window."""

import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import moderngl
import numpy as np
from numpy.typing import NDArray

from janken.errors import InputError
from janken.training.render.rig import Array, Pose, Rig, Y, Z, frames_along
from janken.training.render.staging import Appearance, View

SUPERSAMPLING = 1.4
SHADOW_SIZE = 192
SHADOW_REACH = 2.0
DEPTH_SHADER = """#version 330
uniform mat4 to_shadow; in vec3 in_position;
void main() { gl_Position = to_shadow * vec4(in_position, 1); }"""
PALM_SPHERES = np.array([[x, y, 0.04] for x in (-0.22, 0, 0.2) for y in (0.25, 0.5, 0.75)])


@dataclass(frozen=True)
class Shot:
    picture: NDArray[Any]  # BGRA, the colours premultiplied
    hand_xy: Array  # the vertices of the hand without its arm, in pixels
    joints_xy: Array  # the wrist, then four points per digit


def _openness(vertices: Array, normals: Array, points: Array) -> Array:
    """Ambient occlusion, with the hand standing in as a set of spheres."""
    joints = np.concatenate([points[:, 1:], (points[:, 1:] + points[:, :-1]) / 2]).reshape(-1, 3)
    centres = np.concatenate([joints, PALM_SPHERES])
    radii = np.repeat([0.105, 0.15], [len(joints), len(PALM_SPHERES)])
    squared = (vertices**2).sum(1)[:, None] + (centres**2).sum(1) - 2 * vertices @ centres.T
    ahead = normals @ centres.T - (normals * vertices).sum(1)[:, None]
    squared = np.maximum(squared, radii**2)
    return np.asarray(np.exp(-1.5 * (ahead.clip(0) / (squared * np.sqrt(squared))) @ radii**2))


@cache
def _surface(rig: Rig) -> Array:
    return np.hstack([rig.vertices, rig.skin_map()])


def _exposure(looks: Appearance) -> float:
    """Cameras partly make up for dim light and dark skin."""
    light = (
        looks.ambient + looks.fill * 0.7 + looks.key * max(0.2, 0.4 + 0.4 * looks.key_direction[Z])
    )
    return float(0.72 / light.mean() ** 0.8 / looks.skin[0] ** 0.2)


class Renderer:
    def __init__(self, side: int, rig: Rig) -> None:
        """Makes square pictures, `side` pixels wide, of any rig that has the faces of this one."""
        options: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
        try:
            gl = moderngl.create_context(standalone=True, **options)
        except Exception as error:  # moderngl raises nothing narrower
            raise InputError(f"rendering needs OpenGL (see docs/training.md): {error}") from error
        gl.enable(moderngl.DEPTH_TEST)
        self._gl, self.side = gl, side
        folder = Path(__file__).parent
        self._skin = gl.program(
            (folder / "skin.vert").read_text(), (folder / "skin.frag").read_text()
        )
        self._depth = gl.program(DEPTH_SHADER, "#version 330\nvoid main() {}")
        self._buffer = gl.buffer(reserve=len(rig.vertices) * 13 * 4, dynamic=True)
        faces = gl.buffer(rig.faces.tobytes())
        inputs = ("in_position", "in_normal", "in_openness", "in_rest", "in_map")
        self._arm = gl.vertex_array(self._skin, [(self._buffer, "3f 3f f 3f 3f", *inputs)], faces)
        self._caster = gl.vertex_array(self._depth, [(self._buffer, "3f 40x", inputs[0])], faces)
        self._canvas = gl.simple_framebuffer((round(side * SUPERSAMPLING),) * 2)
        self._shadows = gl.depth_texture((SHADOW_SIZE, SHADOW_SIZE))
        self._shadow_canvas = gl.framebuffer(depth_attachment=self._shadows)

    def draw(
        self, rig: Rig, pose: Pose, view: View, looks: Appearance, fill: float, *, fit: bool = True
    ) -> Shot:
        """The hand spans `fill` of the picture; without `fit`, an open one would, as in a film."""
        vertices, points = rig.skin(pose), rig.points(pose.digits)
        normals = rig.normals(vertices)
        sleeve = rig.vertices[:, Y] < looks.cuff
        vertices += normals * (view.plumpness + 0.09 * sleeve[:, None])
        openness = _openness(vertices, normals, points)

        rotation = view.rotation * [[-1 if view.left_handed else 1], [1], [1]]
        hand = vertices[rig.is_hand]
        centre = (hand.min(0) + hand.max(0)) / 2 if fit else np.array([0, 0.8, 0.1])
        ahead = np.array([0, 0, -view.distance])
        joints = np.concatenate([np.zeros((1, 3)), points.reshape(-1, 3)])
        vertices, joints = ((part - centre) @ rotation.T + ahead for part in (vertices, joints))
        hand_xy, joints_xy = (
            part[:, :2] / -part[:, 2:] for part in (vertices[rig.is_hand], joints)
        )
        zoom = 2 * fill / (np.ptp(hand_xy, axis=0).max() if fit else 1.9 / view.distance)

        attributes = np.hstack([vertices, normals @ rotation.T, openness[:, None], _surface(rig)])
        self._buffer.write(attributes.astype("f4").tobytes())
        self._set_uniforms(looks, zoom, ahead)
        hand_xy, joints_xy = (
            (xy * [zoom, -zoom] + 1) * self.side / 2 for xy in (hand_xy, joints_xy)
        )
        return Shot(self._picture(), hand_xy, joints_xy)

    def close(self) -> None:
        self._gl.release()

    def _set_uniforms(self, looks: Appearance, zoom: float, centre: Array) -> None:
        near, far = 0.3, 40.0
        to_screen = np.diag([zoom, -zoom, (near + far) / (near - far), 0])
        to_screen[2, 3], to_screen[3, 2] = 2 * near * far / (near - far), -1
        x, towards_light, z = frames_along(looks.key_direction, np.array([0.3, 0.1, 0.9])).T
        to_shadow = np.eye(4)
        to_shadow[:3, :3] = np.array([x, z, -towards_light / 3]) / SHADOW_REACH
        to_shadow[:3, 3] = -to_shadow[:3, :3] @ centre
        uniforms = vars(looks) | {"exposure": _exposure(looks)}
        for name, value in (
            uniforms | {"to_screen": to_screen.T, "to_shadow": to_shadow.T}
        ).items():
            self._write(self._skin, name, value)
        self._write(self._depth, "to_shadow", to_shadow.T)

    @staticmethod
    def _write(program: Any, name: str, value: Any) -> None:
        program[name].write(np.asarray(value, "f4").tobytes())

    def _picture(self) -> NDArray[Any]:
        self._shadow_canvas.use()
        self._shadow_canvas.clear()
        self._caster.render()
        self._canvas.use()
        self._canvas.clear()
        self._shadows.use()
        self._arm.render()
        rgba = np.frombuffer(self._canvas.read(components=4), np.uint8).reshape(
            *self._canvas.size, 4
        )
        small = cv2.resize(rgba, (self.side, self.side), interpolation=cv2.INTER_LINEAR)
        return cv2.cvtColor(small, cv2.COLOR_RGBA2BGRA)
