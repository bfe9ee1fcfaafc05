"""Render the computer's glove, the icons and the demo's players: python -m tools.make_hand_art"""

from dataclasses import replace

import cv2
import numpy as np

from janken.paths import ASSETS
from janken.training.render.renderer import Renderer
from janken.training.render.rig import Array, Pose, X, Y, Z, load_rigs, turn, unit
from janken.training.render.staging import SKIN_TONES, Appearance, View, random_appearance
from janken.vision.arrays import Picture
from janken.vision.capture.demo import OPENING_STEPS
from janken.vision.photos import write_photo

_CURLED = [[4, -5, 84, 102, 58], [0, 0, 86, 102, 58], [-3, 4, 86, 102, 58], [-7, 8, 86, 102, 58]]
_OPEN = [[14, 0, -2, 3, 3], [2, 0, -2, 3, 3], [-10, 0, -2, 3, 3], [-25, 0, -2, 3, 3]]
_BLADES = [[15, 0, 0, 2, 2], [-13, 0, 2, 2, 2]]
_DIGITS = {
    "rock": [[24, -88, 44, 42, 48], *_CURLED],
    "paper": [[58, -55, 14, 0, -8], *_OPEN],
    "scissors": [[4, -92, 44, 42, 34], *_BLADES, *_CURLED[2:]],
}
POSES = {
    name: Pose(np.array(digits, float), np.array([-6.0, 0]), np.array([0.0, 5]))
    for name, digits in _DIGITS.items()
}
STUDIO = replace(
    random_appearance(np.random.default_rng(0)),
    watch=0,
    ring=-9,
    tattoo=0,
    stripes=0,
    wrinkles=0.7,
    gloss=0.05,
    cuff=-0.35,
    key_direction=unit(np.array([-0.4, 0.6, 0.75])),
    key=np.full(3, 0.75),
    fill=np.full(3, 0.15),
    rim=np.full(3, 0.2),
    ambient=np.full(3, 0.45),
)
INK = (46, 30, 24)


def dressed(skin: Array, cloth: list[float]) -> Appearance:
    palm = skin * 0.7 + SKIN_TONES[1] * 0.3
    return replace(STUDIO, skin=skin, palm=palm, nail=palm * 1.2, cloth=np.array(cloth))


def steps() -> dict[str, Pose]:
    return {"rock": POSES["rock"]} | {
        f"{name}-{step}": POSES["rock"].towards(POSES[name], step / OPENING_STEPS)
        for name in ("paper", "scissors")
        for step in range(1, OPENING_STEPS + 1)
    }


def outlined(picture: Picture, width: int) -> Picture:
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * width + 1,) * 2)
    outline = cv2.dilate(picture[..., 3], disc)[..., None] / 255 * (*INK, 255)
    return np.asarray(picture + outline * (1 - picture[..., 3:] / 255), np.uint8)


def save(name: str, picture: Picture, shrink: int = 2) -> None:
    small = cv2.resize(picture, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    file = ASSETS / name
    file.parent.mkdir(exist_ok=True)
    write_photo(file, cv2.cvtColor(small, cv2.COLOR_mRGBA2RGBA))


def room() -> Picture:
    wall = (
        np.linspace([176, 196, 208], [140, 160, 176], 480)[:, None].repeat(640, 1).astype(np.uint8)
    )
    cv2.rectangle(wall, (250, 30), (470, 230), (235, 240, 242), -1)
    for x in (260, 365):
        for y in (40, 135):
            cv2.rectangle(wall, (x, y), (x + 95, y + 85), (236, 210 + y // 10, 170), -1)
    cv2.rectangle(wall, (0, 400), (640, 480), (96, 104, 92), -1)
    rng = np.random.default_rng(3)
    for y in (120, 230):
        cv2.rectangle(wall, (10, y), (190, y + 10), (60, 80, 110), -1)
        for x in range(20, 170, 17):
            colour = rng.integers(50, 170, 3).tolist()
            cv2.rectangle(wall, (x, y - int(rng.integers(45, 75))), (x + 14, y), colour, -1)
    for angle in range(-70, 71, 20):
        leaf = 575 + 70 * np.sin(np.radians(angle)), 330 - 80 * np.cos(np.radians(angle))
        cv2.ellipse(wall, (leaf, (26, 120), angle), (70, 120 + angle // 4, 70), -1)
    cv2.rectangle(wall, (545, 340), (605, 410), (200, 205, 205), -1)
    return cv2.GaussianBlur(wall, (0, 0), 3)


def main() -> None:
    rig = load_rigs()[0]
    renderer = Renderer(1200, rig)
    white = np.array([0.9, 0.9, 0.92])
    glove = replace(STUDIO, skin=white, palm=white, nail=white, wrinkles=0, cuff=-0.1)
    glove = replace(glove, cloth=np.array([0.8, 0.1, 0.08]))
    upright = View(turn(X, 6) @ turn(Y, -12), 12, False, 0.022)
    players = [
        (
            dressed(SKIN_TONES[2], [0.03, 0.12, 0.3]),
            View(turn(Z, 14) @ turn(Y, -20), 7, False, 0.01),
        ),
        (dressed(SKIN_TONES[3], [0.6, 0.35, 0.03]), View(turn(Z, 14) @ turn(Y, 15), 7, True, 0.01)),
    ]
    for name, pose in steps().items():
        art = outlined(renderer.draw(rig, pose, upright, glove, 0.7, fit=False).picture, 9)
        save(f"art/glove-{name}.webp", art)
        for number, (looks, view) in enumerate(players):
            arm = renderer.draw(rig, pose, view, looks, 0.38, fit=False).picture[130:]
            save(f"demo/{number}-{name}.webp", arm[:, 250:930] if number else arm[:, 270:950])
    for name, pose in POSES.items():
        icon = renderer.draw(rig, pose, upright, glove, 0.78, fit=False).picture
        icon[1130:] = 0
        save(f"art/icon-{name}.webp", outlined(icon, 22), shrink=4)
    write_photo(ASSETS / "demo" / "room.webp", room())


if __name__ == "__main__":
    main()
