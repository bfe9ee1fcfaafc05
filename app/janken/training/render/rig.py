"""A skinned right arm.

Its frame has the wrist at the origin, x towards the thumb, y along the fingers and z out of the
palm. The unit is the distance from the wrist to the middle knuckle.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from janken.paths import ASSETS

type Array = NDArray[np.floating[Any]]

UPPER_ARM, FOREARM, PALM, FIRST_DIGIT_BONE = range(4)
X, Y, Z = range(3)
THUMB_PAD_AT_REST = np.array([-0.85, 0.1, 0.5])


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))


def turn(axis: int, degrees: ArrayLike) -> Array:
    """Rotation matrices (..., 3, 3) about one coordinate axis."""
    radians = np.radians(np.asarray(degrees))
    a, b = (axis + 1) % 3, (axis + 2) % 3
    matrix = np.zeros((*radians.shape, 3, 3))
    matrix[..., axis, axis] = 1
    matrix[..., a, a] = matrix[..., b, b] = np.cos(radians)
    matrix[..., b, a] = np.sin(radians)
    matrix[..., a, b] = -matrix[..., b, a]
    return matrix


def frames_along(direction: Array, pad: Array) -> Array:
    """Frames whose y is `direction` and whose z is as near to `pad` as it can be."""
    y = unit(direction)
    x = unit(np.cross(y, pad))
    return np.stack([x, y, np.cross(x, y)], -1)


def digit_frames(digits: Array) -> Array:
    """Bone frames (..., 3, 3, 3) from rows of (spread, roll, and the bend of three joints)."""
    spread, roll, base, middle, end = np.moveaxis(digits, -1, 0)
    first = turn(Z, -spread) @ turn(X, base) @ turn(Y, roll)
    return np.stack([first, first @ turn(X, middle), first @ turn(X, middle + end)], -3)


def digit_points(frames: Array, root: Array, lengths: Array) -> Array:
    """Three joints and the tip, (..., 4, 3)."""
    reach = np.cumsum(frames[..., Y] * lengths[..., None], -2)
    return np.concatenate([np.zeros_like(reach[..., :1, :]), reach], -2) + root[..., None, :]


@dataclass(frozen=True)
class Pose:
    """Angles in degrees."""

    digits: Array  # (5, 5), thumb first: see `digit_frames`
    wrist: Array  # bend towards the palm, and sideways
    elbow: Array  # direction of the bend about the forearm, and its size

    def towards(self, other: Pose, share: float) -> Pose:
        return Pose(
            self.digits + (other.digits - self.digits) * share,
            self.wrist + (other.wrist - self.wrist) * share,
            self.elbow + (other.elbow - self.elbow) * share,
        )


class Rig:
    """One body's arm at rest, and how to bend it."""

    def __init__(self, vertices: Array, joints: Array, weights: Array, faces: NDArray[Any]) -> None:
        self.vertices, self.joints, self.weights, self.faces = vertices, joints, weights, faces
        self.bone_of_vertex = weights.argmax(1)
        self.is_hand = (self.bone_of_vertex >= FOREARM) & (vertices[:, Y] > -0.05)
        knuckles = joints[FIRST_DIGIT_BONE:].reshape(5, 3, 3)
        tips = np.array([self._tip(digit, knuckles[digit]) for digit in range(5)])
        self.rest_points = np.concatenate([knuckles, tips[:, None]], 1)  # (5, 4, 3)
        bones = np.diff(self.rest_points, axis=1)
        self.lengths = np.linalg.norm(bones, axis=-1)
        pads = np.array([THUMB_PAD_AT_REST, *[[0, 0, 1]] * 4])[:, None]
        self.rest_frames = frames_along(bones, pads)

    def _tip(self, digit: int, knuckles: Array) -> Array:
        skin = self.vertices[self.bone_of_vertex == FIRST_DIGIT_BONE + 3 * digit + 2]
        return np.asarray(skin[np.argsort(skin @ (knuckles[2] - knuckles[1]))[-12:]].mean(0))

    def points(self, digits: Array) -> Array:
        return digit_points(digit_frames(digits), self.rest_points[:, 0], self.lengths)

    def skin(self, pose: Pose) -> Array:
        shoulder, elbow = self.joints[:2]
        down, side = np.array([0.0, -1, 0]), np.array([0.0, 0, 1])
        forearm_frame = turn(X, -pose.wrist[0]) @ turn(Z, pose.wrist[1])
        forearm = forearm_frame @ frames_along(down, side) @ frames_along(elbow, side).T
        bend = turn(Y, pose.elbow[0]) @ turn(Z, pose.elbow[1]) @ turn(Y, -pose.elbow[0])
        upper_arm = forearm_frame @ bend @ frames_along(down, side)
        upper_arm = upper_arm @ frames_along(shoulder - elbow, side).T
        fingers = digit_frames(pose.digits) @ self.rest_frames.swapaxes(-1, -2)
        rotations = np.concatenate([[upper_arm, forearm, np.eye(3)], fingers.reshape(-1, 3, 3)])
        origin = np.zeros(3)
        pivots = np.concatenate([[elbow, origin], self.joints[PALM:]])
        knuckles = self.points(pose.digits)[:, :3].reshape(-1, 3)
        moved = np.concatenate([[forearm @ elbow, origin, origin], knuckles])
        shifts = moved - (rotations @ pivots[..., None])[..., 0]
        blended = (self.weights @ rotations.reshape(-1, 9)).reshape(-1, 3, 3)
        return np.asarray(np.einsum("vij,vj->vi", blended, self.vertices) + self.weights @ shifts)

    def normals(self, vertices: Array) -> Array:
        a, b, c = vertices[self.faces.T]
        of_corner = np.repeat(np.cross(b - a, c - a), 3, axis=0)
        sums = [np.bincount(self.faces.ravel(), of_corner[:, axis]) for axis in (X, Y, Z)]
        return unit(np.stack(sums, 1))

    def skin_map(self) -> Array:
        """Per vertex: place along its digit (0 knuckle, 3 tip), how palm-side, which digit."""
        normals = self.normals(self.vertices)
        share = self.weights[:, FIRST_DIGIT_BONE:].reshape(-1, 5, 3).sum(2)
        nearest_knuckle = np.abs(self.vertices[:, None, X] - self.rest_points[1:, 0, X]).argmin(1)
        digit = np.where(share.max(1) > 0.2, share.argmax(1), nearest_knuckle + 1)
        offsets = self.vertices[:, None] - self.rest_points[digit, :3]
        frames = self.rest_frames[digit]
        travelled = (offsets * frames[..., Y]).sum(-1) / self.lengths[digit]
        along = travelled.clip([-4, 0, 0], [1, 1, 1.2]).sum(1)
        on_thumb = (digit == 0) * (along - 0.5).clip(0, 1)
        facing = normals[:, Z] * (1 - on_thumb) + on_thumb * (normals * frames[:, 2, :, Z]).sum(1)
        return np.stack([along, facing, digit], 1)


def load_rigs() -> list[Rig]:
    """Arms of many ages and builds; the first is the average."""
    with np.load(ASSETS / "hand-mesh.npz") as mesh:
        weights, faces = mesh["weights"].astype(float), mesh["faces"].astype(np.int32)
        weights /= weights.sum(1, keepdims=True)
        return [
            Rig(vertices.astype(float), joints.astype(float), weights, faces)
            for vertices, joints in zip(mesh["vertices"], mesh["joints"], strict=True)
        ]
