"""Cut the rigged right arm of many bodies out of Anny, into assets/hand-mesh.npz.

Needs `pip install anny`. Only its MakeHuman topology (CC0) is used, never the SMPL-X one.
"""

from pathlib import Path

import anny
import numpy as np
import torch
from numpy.typing import NDArray

BODIES = 24
FINGER_BONES = [f"finger{finger}-{bone}" for finger in range(1, 6) for bone in (1, 2, 3)]
# Our 18 bones, each with the Anny bones that it absorbs.
BONES = [
    ["upperarm01", "upperarm02"],
    ["lowerarm01", "lowerarm02"],
    ["wrist", "metacarpal1", "metacarpal2", "metacarpal3", "metacarpal4"],
    *([name] for name in FINGER_BONES),
]
SHAPE_CHANGES = ("r-hand-fingers", "measure-wrist")


def unit(vector: NDArray[np.float64]) -> NDArray[np.float64]:
    return vector / np.linalg.norm(vector)


def main() -> None:
    rng = np.random.default_rng(0)
    model = anny.Anny(local_changes="default", skinning_method="lbs")
    dense = np.zeros((len(model.template_vertices), model.bone_count))
    rows = np.arange(len(dense))[:, None]
    np.add.at(dense, (rows, model.vertex_bone_indices.numpy()), model.vertex_bone_weights.numpy())
    bone_ids = [[model.bone_labels.index(f"{name}.R") for name in names] for names in BONES]
    weights = np.stack([dense[:, ids].sum(1) for ids in bone_ids], 1)
    faces = model.faces.numpy()
    kept, faces = np.unique(faces[(weights.sum(1) > 0.6)[faces].all(1)], return_inverse=True)
    weights = weights[kept] / weights[kept].sum(1, keepdims=True)

    all_vertices, all_joints = [], []
    for body in range(BODIES):
        spread = 0.0 if body == 0 else 1.0  # the first body is the average one
        build = {name: 0.5 + spread * rng.uniform(-0.45, 0.45) for name in model.phenotype_labels}
        build["age"] = 0.7 + spread * rng.uniform(-0.4, 0.3)
        changes = {
            name: spread * rng.uniform(-0.5, 0.7)
            for name in model.local_change_labels
            if name.startswith(SHAPE_CHANGES)
        }
        with torch.no_grad():
            rest = model(phenotype_kwargs=build, local_changes_kwargs=changes)
        vertices = rest["rest_vertices"][0].numpy()[kept]
        joints = rest["rest_bone_heads"][0].numpy()[[ids[0] for ids in bone_ids]]
        wrist, index, middle, little = joints[[2, 6, 9, 15]]
        up = unit(middle - wrist)
        palm = unit(np.cross(index - little, up))
        axes = np.stack([np.cross(up, palm), up, palm], 1) / np.linalg.norm(middle - wrist)
        all_vertices.append((vertices - wrist) @ axes)
        all_joints.append((joints - wrist) @ axes)

    np.savez_compressed(
        Path(__file__).parents[1] / "assets" / "hand-mesh.npz",
        vertices=np.array(all_vertices, np.float16),
        joints=np.array(all_joints, np.float32),
        weights=weights.astype(np.float16),
        faces=faces.reshape(-1, 3).astype(np.uint16),
    )


if __name__ == "__main__":
    main()
